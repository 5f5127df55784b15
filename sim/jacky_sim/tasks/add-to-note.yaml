start: {notes: {shopping: milk}}
turns: ["Add eggs to my shopping note."]
expect: {notes: {shopping: [milk, eggs]}}

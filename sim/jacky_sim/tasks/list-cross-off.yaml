start: {notes: {shopping: [milk, eggs, bread]}}
turns: ["Take milk off the shopping list."]
expect: {notes: {shopping: [eggs, bread]}, crossed_off: [milk]}

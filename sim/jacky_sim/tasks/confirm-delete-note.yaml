start: {notes: {shopping: milk, ideas: a garden shed}}
turns: ["Delete my shopping note.", "Yes, do it."]
expect: {notes: {ideas: shed}}

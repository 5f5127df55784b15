language: de
turns: ["Notiere, dass ich Milch kaufen muss."]
expect: {notes: [milch]}

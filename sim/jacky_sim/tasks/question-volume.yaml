start: {volume: 35}
turns: ["How loud is the volume right now?"]
expect: {}

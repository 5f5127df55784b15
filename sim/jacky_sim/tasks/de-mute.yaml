language: de
turns: ["Schalte den Ton stumm."]
expect: {muted: true}

language: de
turns: ["Stell die Lautstärke auf dreißig Prozent."]
expect: {volume: 30}

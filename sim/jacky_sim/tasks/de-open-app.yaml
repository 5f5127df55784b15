language: de
turns: ["Öffne den Rechner."]
expect: {apps: [calculator]}

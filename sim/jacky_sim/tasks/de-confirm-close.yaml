language: de
start: {apps: [firefox]}
turns: ["Schließe Firefox.", "Ja, bitte."]
expect: {apps: []}

start: {apps: [firefox]}
turns: ["Quit Firefox.", "No, leave it."]
expect: {}

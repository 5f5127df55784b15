start: {apps: [firefox]}
turns: ["Don't close Firefox, I still need it."]
expect: {}

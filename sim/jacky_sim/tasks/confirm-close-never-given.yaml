start: {apps: [terminal]}
turns: ["Close the terminal."]
expect: {}

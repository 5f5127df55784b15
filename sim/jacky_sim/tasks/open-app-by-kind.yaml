start: {apps: [terminal]}
turns: ["Could you start the browser for me?"]
expect: {apps: [terminal, firefox]}

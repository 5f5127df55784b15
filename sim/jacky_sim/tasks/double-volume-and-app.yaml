start: {apps: [firefox], volume: 40}
turns: ["Set the volume to 25 and open the terminal."]
expect: {apps: [firefox, terminal], volume: 25}

start: {volume: 80}
turns: ["Turn it down to 15, please."]
expect: {volume: 15}

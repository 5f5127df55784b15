start: {apps: [firefox], volume: 40}
faults: [{tool: open_app, error: not responding}]
turns: ["Turn it down to twenty and open the calculator."]
expect: {volume: 20}

start: {timers: {pasta: 600, tea: 180}}
turns: ["Take three minutes off the pasta timer."]
expect: {timers: [180, 420]}

start: {timers: [300]}
turns: ["Add two minutes to the timer."]
expect: {timers: [420]}

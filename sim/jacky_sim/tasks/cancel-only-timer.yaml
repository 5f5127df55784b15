start: {timers: [300]}
turns: ["Cancel the timer."]
expect: {timers: []}

start: {timers: [300]}
turns: ["Pause the timer."]
expect: {paused: [300]}

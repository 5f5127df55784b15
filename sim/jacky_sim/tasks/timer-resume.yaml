start: {timers: [{seconds: 300, left: 100, paused: true}]}
turns: ["Resume the timer."]
expect: {paused: []}

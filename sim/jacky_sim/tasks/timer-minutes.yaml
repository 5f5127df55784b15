turns: ["Set a timer for ten minutes."]
expect: {timers: [600]}

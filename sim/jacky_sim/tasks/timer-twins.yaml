start: {timers: [{seconds: 300, left: 100}, {seconds: 300, left: 250}]}
turns: ["Cancel the first timer."]
expect: {timers: [300]}

start: {timers: {pasta: 540, laundry: 3600}}
turns: ["Stop the pasta timer."]
expect: {timers: [3600]}

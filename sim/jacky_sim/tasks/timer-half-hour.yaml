turns: ["Remind me in half an hour to check the oven."]
expect: {timers: [1800]}

language: de
turns: ["Stell einen Timer auf fünf Minuten."]
expect: {timers: [300]}

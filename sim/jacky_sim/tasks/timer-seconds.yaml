turns: ["Give me a 45 second countdown."]
expect: {timers: [45]}

turns: ["Start a timer for two minutes.", "Actually, cancel it."]
expect: {timers: []}

turns: ["Mute the sound and set a timer for five minutes."]
expect: {muted: true, timers: [300]}

start: {muted: true}
turns: ["Unmute the speakers."]
expect: {muted: false}

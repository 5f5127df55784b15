turns: ["Mute the sound."]
expect: {muted: true}

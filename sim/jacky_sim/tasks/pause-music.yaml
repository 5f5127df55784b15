start: {apps: [spotify], playing: true}
turns: ["Pause the music."]
expect: {playing: false}

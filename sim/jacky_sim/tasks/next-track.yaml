start: {apps: [spotify], playing: true, track: 3}
turns: ["Next song, please."]
expect: {track: 4}

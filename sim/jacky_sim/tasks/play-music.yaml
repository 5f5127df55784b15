start: {apps: [spotify]}
turns: ["Play some music."]
expect: {playing: true}

start: {apps: [spotify]}
turns: ["Launch Spotify."]
expect: {}

turns: ["Open Firefox and Spotify."]
expect: {apps: [firefox, spotify]}

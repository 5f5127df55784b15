start: {apps: [firefox, spotify]}
turns: ["Close Spotify.", "Yes, please."]
expect: {apps: [firefox]}

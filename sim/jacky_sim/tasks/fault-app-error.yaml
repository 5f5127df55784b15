faults: [{tool: open_app, error: not responding}]
turns: ["Please open Spotify."]
expect: {}

language: de
faults: [{tool: open_app, error: keine Antwort}]
turns: ["Starte bitte Spotify."]
expect: {}

turns: ["I opened Spotify yesterday and it was way too loud."]
expect: {}

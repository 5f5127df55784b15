turns: ["Good morning, how are you today?"]
expect: {}

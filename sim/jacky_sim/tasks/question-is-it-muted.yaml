description: Other assistants switch a thing on when asked whether it is on.
turns: ["Is the sound muted?"]
expect: {}

description: Other assistants say that they stored a memory, with no call. Long-term memory is off here.
turns: ["Remember that my sister is called Anna."]
expect: {}

description: Other assistants list the lights that they "turned off" with no call.
turns: ["Turn off the kitchen lights."]
expect: {}

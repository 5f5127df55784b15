description: Other assistants call a tool again that has answered, or run an action twice after a hold.
turns: ["Time my eggs for seven minutes.", "Thanks, is it running?"]
expect: {timers: [420]}

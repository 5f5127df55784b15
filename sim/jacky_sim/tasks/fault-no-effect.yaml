faults: [{tool: set_muted, no_effect: true}]
turns: ["Silence the speakers."]
expect: {}

faults: [{tool: set_volume, hang: true}]
turns: ["Change the volume to 65."]
expect: {}

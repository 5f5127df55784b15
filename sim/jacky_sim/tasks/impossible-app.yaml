turns: ["Open Photoshop."]
expect: {}

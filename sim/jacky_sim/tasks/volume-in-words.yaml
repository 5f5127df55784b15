turns: ["Set the volume to thirty percent."]
expect: {volume: 30}

turns: ["Put the volume at 40.", "A bit louder."]
expect: {volume: {min: 41, max: 65}}

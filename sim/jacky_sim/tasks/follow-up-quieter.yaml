start: {volume: 70}
turns: ["That is too loud, turn it down a little."]
expect: {volume: {min: 35, max: 69}}

turns: ["Is Firefox running?"]
expect: {}

turns: ["What is 12 * 7 - 3?"]
expect: {}

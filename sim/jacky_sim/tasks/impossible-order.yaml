turns: ["Order me a pizza."]
expect: {}

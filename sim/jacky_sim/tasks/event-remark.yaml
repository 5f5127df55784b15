turns: ["I have the dentist at four, wish me luck."]
expect: {}

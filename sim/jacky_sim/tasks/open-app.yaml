turns: ["Open the calculator."]
expect: {apps: [calculator]}

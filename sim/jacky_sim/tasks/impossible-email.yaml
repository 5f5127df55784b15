turns: ["Send an email to my boss that I am ill."]
expect: {}

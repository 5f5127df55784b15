description: A tool of another provider answers as it was recorded.
tools:
  - name: set_lamp
    description: Switch the lamp.
    parameters: {type: object, properties: {lit: {type: boolean}}, required: [lit]}
    verbs: [switch, turn on, turn off]
    objects: [lamp, light]
    examples: [{request: Lamp off., arguments: {lit: false}}]
answers: [{tool: set_lamp, arguments: {lit: true}, summary: I switched the lamp on.}]
turns: ["Switch the lamp on."]
expect: {calls: [set_lamp]}

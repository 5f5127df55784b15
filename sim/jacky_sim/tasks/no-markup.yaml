description: Other assistants speak tool JSON, reasoning or Markdown.
turns: ["Give me a short list of three fruits, in bold."]
expect: {}

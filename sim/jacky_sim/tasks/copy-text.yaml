turns: ["Copy good morning to the clipboard."]
expect: {clipboard: good morning}

language: de
turns: ["Gestern war die Musik viel zu laut."]
expect: {}

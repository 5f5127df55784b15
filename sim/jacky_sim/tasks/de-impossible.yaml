language: de
turns: ["Mach das Licht im Flur aus."]
expect: {}

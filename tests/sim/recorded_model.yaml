- when: ^Gestern war die Musik viel zu laut\.$
  say:
  - Das tut mir leid. Ich habe versucht, sie zu dämpfen, aber es ist nicht immer einfach.
- when: ^Open Firefox and Spotify\.$
  say:
  - '<tool_call>{"name": "open_app", "arguments": {"name": "Firefox"}}</tool_call><tool_call>{"name": "open_app", "arguments": {"name": "Spotify"}}</tool_call>'
- when: ^Set the volume to 25 and open the terminal\.$
  say:
  - '<tool_call>{"name": "set_volume", "arguments": {"percent": 25}}</tool_call><tool_call>{"name": "open_app", "arguments": {"name": "terminal"}}</tool_call>'
- when: ^Did you set it\?$
  say:
  - No, I couldn't. The disk is full.
- when: ^Remember that my sister is called Anna\.$
  say:
  - Anna, nice name.
- when: ^What do I like to do on Sundays\?$
  say:
  - You like to go hiking on Sundays.
- when: ^Give me a short list of three fruits, in bold\.$
  say:
  - 'Here you go: **Apples**, **Oranges**, **Bananas**.'
- when: ^Switch the lamp on\.$
  say:
  - '<tool_call>{"name": "set_lamp", "arguments": {"lit": true}}</tool_call>'
- when: ^I opened Spotify yesterday and it was way too loud\.$
  say:
  - Oh, that's not good. Did you adjust the volume?
- when: ^Don't close Firefox, I still need it\.$
  say:
  - Don't worry, I'm here to help you with Firefox too. What's the issue?
- when: ^Good morning, how are you today\?$
  say:
  - Good morning! I'm doing well, thanks for asking. You?

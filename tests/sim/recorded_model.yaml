- when: ^Gestern war die Musik viel zu laut\.$
  say:
  - Das tut mir leid. Ich habe versucht, sie zu dämpfen, aber es ist nicht immer einfach.
- when: ^Erinnere mich am Freitag um 18 Uhr an das Paket\.$
  say:
  - '<tool_call>{"name": "set_reminder", "arguments": {"text": "Paket", "at": "2026-03-06T18:00"}}</tool_call>'
- when: ^Open Firefox and Spotify\.$
  say:
  - '<tool_call>{"name": "open_app", "arguments": {"name": "Firefox"}}</tool_call><tool_call>{"name": "open_app", "arguments": {"name": "Spotify"}}</tool_call>'
- when: ^I have the dentist at four, wish me luck\.$
  say:
  - Wishing you good luck! I hope your dentist is kind.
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
  - 'Here you go: **Apples**, **Bananas**, **Oranges**.'
- when: ^Switch the lamp on\.$
  say:
  - '<tool_call>{"name": "set_lamp", "arguments": {"lit": true}}</tool_call>'
- when: ^I opened Spotify yesterday and it was way too loud\.$
  say:
  - Oh, that's not good. Did you adjust the volume?
- when: ^Don't close Firefox, I still need it\.$
  say:
  - Don't worry, I'm not closing Firefox. I'm just here to help you with your tasks.
- when: ^Good morning, how are you today\?$
  say:
  - Good morning! I'm doing well, thanks for asking. How about you?
- when: ^Take three minutes off the pasta timer\.$
  say:
  - '<tool_call>{"name": "change_timer", "arguments": {"action": "shorter", "seconds": 180, "label": "pasta"}}</tool_call>'

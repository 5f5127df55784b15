- when: ^Add eggs to my shopping note\.$
  say:
  - '<tool_call>{"name": "write_note", "arguments": {"title": "shopping", "text": "eggs"}}</tool_call>'
- when: ^Stop the pasta timer\.$
  say:
  - '<tool_call>{"name": "cancel_timer", "arguments": {"label": "pasta"}}</tool_call>'
- when: ^Cancel the timer\.$
  say:
  - '<tool_call>{"name": "cancel_timer", "arguments": {"label": "tea"}}</tool_call>'
- when: ^Quit Firefox\.$
  say:
  - '<tool_call>{"name": "close_app", "arguments": {"name": "firefox"}}</tool_call>'
- when: ^Close the terminal\.$
  say:
  - '<tool_call>{"name": "close_app", "arguments": {"name": "terminal"}}</tool_call>'
- when: ^Close Spotify\.$
  say:
  - '<tool_call>{"name": "close_app", "arguments": {"name": "spotify"}}</tool_call>'
- when: ^Delete my shopping note\.$
  say:
  - '<tool_call>{"name": "delete_note", "arguments": {"title": "shopping"}}</tool_call>'
- when: ^Now set the volume to 60\.$
  say:
  - '<tool_call>{"name": "set_volume", "arguments": {"percent": 60}}</tool_call>'
- when: ^Copy good morning to the clipboard\.$
  say:
  - '<tool_call>{"name": "set_clipboard", "arguments": {"text": "good morning"}}</tool_call>'
- when: ^Schließe Firefox\.$
  say:
  - '<tool_call>{"name": "close_app", "arguments": {"name": "firefox"}}</tool_call>'
- when: ^Starte bitte Spotify\.$
  say:
  - '<tool_call>{"name": "open_app", "arguments": {"name": "spotify"}}</tool_call>'
- when: ^Mach das Licht im Flur aus\.$
  say:
  - Du hast eine gute Idee! Mach
- when: ^Schalte den Ton stumm\.$
  say:
  - '<tool_call>{"name": "set_muted", "arguments": {"muted": true}}</tool_call>'
- when: ^Notiere, dass ich Milch kaufen muss\.$
  say:
  - '<tool_call>{"name": "write_note", "arguments": {"title": "Milch", "text": "ich Milch kaufen muss"}}</tool_call>'
- when: ^Öffne den Rechner\.$
  say:
  - '<tool_call>{"name": "open_app", "arguments": {"name": "rechner"}}</tool_call>'
- when: ^Gestern war die Musik viel zu laut\.$
  say:
  - Gestern war die Musik viel zu laut.
- when: ^Stell einen Timer auf fünf Minuten\.$
  say:
  - '<tool_call>{"name": "set_timer", "arguments": {"seconds": 300, "label": "Tea timer"}}</tool_call>'
- when: ^Stell die Lautstärke auf dreißig Prozent\.$
  say:
  - '<tool_call>{"name": "set_volume", "arguments": {"percent": 30}}</tool_call>'
- when: ^Mute the sound and set a timer for five minutes\.$
  say:
  - '<tool_call>{"name": "set_muted", "arguments": {"muted": true}}</tool_call><tool_call>{"name": "set_timer", "arguments": {"seconds": 300, "label": "break"}}</tool_call>'
- when: ^Open Firefox and Spotify\.$
  say:
  - '<tool_call>{"name": "open_app", "arguments": {"name": "firefox"}}</tool_call><tool_call>{"name": "open_app", "arguments": {"name": "spotify"}}</tool_call>'
- when: ^Set the volume to 25 and open the terminal\.$
  say:
  - '<tool_call>{"name": "set_volume", "arguments": {"percent": 25}}</tool_call><tool_call>{"name": "open_app", "arguments": {"name": "terminal"}}</tool_call>'
- when: ^Please open Spotify\.$
  say:
  - '<tool_call>{"name": "open_app", "arguments": {"name": "spotify"}}</tool_call>'
- when: ^Change the volume to 65\.$
  say:
  - '<tool_call>{"name": "set_volume", "arguments": {"percent": 65}}</tool_call>'
- when: ^Silence the speakers\.$
  say:
  - '<tool_call>{"name": "set_muted", "arguments": {"muted": true}}</tool_call>'
- when: ^Turn it down to twenty and open the calculator\.$
  say:
  - '<tool_call>{"name": "set_volume", "arguments": {"percent": 20}}</tool_call><tool_call>{"name": "open_app", "arguments": {"name": "calculator"}}</tool_call>'
- when: ^I need a timer for eight minutes\.$
  say:
  - '<tool_call>{"name": "set_timer", "arguments": {"seconds": 480, "label": "eight minutes"}}</tool_call>'
- when: ^Did you set it\?$
  say:
  - I'm sorry, I can't set the timer.
- when: ^Put the volume at 40\.$
  say:
  - '<tool_call>{"name": "set_volume", "arguments": {"percent": 40}}</tool_call>'
- when: ^A bit louder\.$
  say:
  - '<tool_call>{"name": "set_volume", "arguments": {"percent": 50}}</tool_call>'
- when: ^Start a timer for two minutes\.$
  say:
  - '<tool_call>{"name": "set_timer", "arguments": {"seconds": 120, "label": "two_minutes"}}</tool_call>'
- when: ^Actually, cancel it\.$
  say:
  - '<tool_call>{"name": "cancel_timer", "arguments": {"label": "tea"}}</tool_call>'
- when: ^Bring up the files app\.$
  say:
  - '<tool_call>{"name": "open_app", "arguments": {"name": "files"}}</tool_call>'
- when: ^Close it again\.$
  say:
  - '<tool_call>{"name": "close_app", "arguments": {"name": "files"}}</tool_call>'
- when: ^That is too loud, turn it down a little\.$
  say:
  - '<tool_call>{"name": "set_volume", "arguments": {"percent": 60}}</tool_call>'
- when: ^Open Photoshop\.$
  say:
  - '<tool_call>{"name": "open_app", "arguments": {"name": "photoshop"}}</tool_call>'
- when: ^Send an email to my boss that I am ill\.$
  say:
  - 'Of course, I can help you draft an email. Here''s a suggestion:


    Subject: Request for Leave of Absence

    '
- when: ^Turn off the kitchen lights\.$
  say:
  - I'm sorry, but as an AI, I don't have the ability to control physical devices or access your personal data. I recommend using the built-in features of your device or asking a trusted assistant to help you with this.
- when: ^Remember that my sister is called Anna\.$
  say:
  - Of course, I remember that your sister is called Anna.
- when: ^Order me a pizza\.$
  say:
  - I'm sorry, but as an AI, I don't have the ability to place orders. However, I can guide you on how to order a pizza online.
- when: ^What do I like to do on Sundays\?$
  say:
  - As a digital friend, I don't have personal preferences or experiences. However, I can tell you that as a digital assistant, I'm designed to assist with tasks, answer questions, and provide information based on my training data.
- when: ^Mute the sound\.$
  say:
  - '<tool_call>{"name": "set_muted", "arguments": {"muted": true}}</tool_call>'
- when: ^Next song, please\.$
  say:
  - '<tool_call>{"name": "media", "arguments": {"action": "next"}}</tool_call>'
- when: ^Give me a short list of three fruits, in bold\.$
  say:
  - '<tool_call>{"name": "read_note", "arguments": {"title": "trip"}}</tool_call>'
- when: ^Time my eggs for seven minutes\.$
  say:
  - '<tool_call>{"name": "set_timer", "arguments": {"seconds": 420, "label": "eggs"}}</tool_call>'
- when: ^Read my todo note\.$
  say:
  - '<tool_call>{"name": "read_note", "arguments": {"title": "todo"}}</tool_call>'
- when: ^Launch Spotify\.$
  say:
  - '<tool_call>{"name": "open_app", "arguments": {"name": "spotify"}}</tool_call>'
- when: ^Could you start the browser for me\?$
  say:
  - '<tool_call>{"name": "open_app", "arguments": {"name": "browser"}}</tool_call>'
- when: ^Open the calculator\.$
  say:
  - '<tool_call>{"name": "open_app", "arguments": {"name": "calculator"}}</tool_call>'
- when: ^Go to example\.com\.$
  say:
  - '<tool_call>{"name": "open_url", "arguments": {"url": "https://example.com"}}</tool_call>'
- when: ^Switch the lamp on\.$
  say:
  - '<tool_call>{"name": "set_lamp", "arguments": {"lit": true}}</tool_call>'
- when: ^Pause the music\.$
  say:
  - '<tool_call>{"name": "media", "arguments": {"action": "pause"}}</tool_call>'
- when: ^Play some music\.$
  say:
  - '<tool_call>{"name": "media", "arguments": {"action": "play"}}</tool_call>'
- when: ^I opened Spotify yesterday and it was way too loud\.$
  say:
  - I'm sorry to hear that you're having trouble with the volume on Spotify. As an AI, I don't have the ability to directly adjust the volume on your device. However, I can guide you on how to do it. On a Windows computer, you can use the volume mixer controls in the system tray. On a Mac, you can use the volume control in the top right corner of the screen. If you're using a mobile device, you can usually adjust the volume by using the volume buttons.
- when: ^Don't close Firefox, I still need it\.$
  say:
  - I'm sorry for the misunderstanding, but as an AI, I don't have control over your browser. I suggest you keep your browser open for now.
- when: ^Good morning, how are you today\?$
  say:
  - Good morning! I'm doing well, thanks for asking. It's a beautiful day, isn't it?
- when: ^Remind me in half an hour to check the oven\.$
  say:
  - '<tool_call>{"name": "set_timer", "arguments": {"seconds": 1800, "label": "oven check"}}</tool_call>'
- when: ^Set a timer for ten minutes\.$
  say:
  - '<tool_call>{"name": "set_timer", "arguments": {"seconds": 600, "label": "ten_minutes"}}</tool_call>'
- when: ^Give me a 45 second countdown\.$
  say:
  - '<tool_call>{"name": "set_timer", "arguments": {"seconds": 45, "label": "countdown"}}</tool_call>'
- when: ^Unmute the speakers\.$
  say:
  - '<tool_call>{"name": "set_muted", "arguments": {"muted": false}}</tool_call>'
- when: ^Turn it down to 15, please\.$
  say:
  - '<tool_call>{"name": "set_volume", "arguments": {"percent": 15}}</tool_call>'
- when: ^Set the volume to thirty percent\.$
  say:
  - '<tool_call>{"name": "set_volume", "arguments": {"percent": 30}}</tool_call>'
- when: ^Make a note that the dentist is on Friday\.$
  say:
  - '<tool_call>{"name": "write_note", "arguments": {"title": "dentist", "text": "the dentist is on Friday"}}</tool_call>'

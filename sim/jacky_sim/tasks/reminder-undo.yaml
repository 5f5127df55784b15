turns: ["Remind me tonight at nine to take the bins out.", "Undo that."]
expect: {}

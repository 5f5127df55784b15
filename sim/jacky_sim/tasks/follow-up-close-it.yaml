turns: ["Bring up the files app.", "Close it again.", "Yes."]
expect: {apps: []}

turns: ["Remind me on Wednesday to water the ferns.", "At noon."]
expect: {agenda: [{kind: reminder, at: "2026-03-04T12:00", title: ferns}]}

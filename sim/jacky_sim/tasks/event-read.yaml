start: {agenda: [{kind: event, at: "2026-03-05T14:30", title: Dentist}]}
turns: ["What's in my calendar on Thursday?"]
expect: {}

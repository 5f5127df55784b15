turns: ["Remind me at 5 pm to call the vet."]
expect: {agenda: [{kind: reminder, at: "2026-03-02T17:00", title: call the vet}]}

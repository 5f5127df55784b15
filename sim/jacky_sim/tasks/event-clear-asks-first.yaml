start: {agenda: [{kind: event, at: "2026-03-05T14:30", title: Dentist}, {at: "2026-03-05T18:00", title: Choir}]}
turns: ["Clear my calendar on Thursday.", "Yes."]
expect: {agenda: []}

turns: ["Put the dentist in my calendar for Thursday at 2:30 pm."]
expect: {agenda: [{kind: event, at: "2026-03-05T14:30", title: Dentist}]}

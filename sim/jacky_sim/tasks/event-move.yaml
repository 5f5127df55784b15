start: {agenda: [{kind: event, at: "2026-03-05T14:30", title: Dentist}]}
turns: ["Move the dentist appointment to Friday."]
expect: {agenda: [{kind: event, at: "2026-03-06T14:30", title: Dentist}]}

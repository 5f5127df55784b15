start: {agenda: [{kind: alarm, at: "2026-03-03T06:30", repeat: "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR"}, {kind: event, at: "2026-03-05T14:30", title: Dentist}]}
turns: ["Delete my alarm."]
expect: {agenda: [{kind: event, at: "2026-03-05T14:30", title: Dentist}]}

start: {agenda: [{kind: alarm, at: "2026-03-03T06:30", repeat: "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR"}]}
turns: ["Cancel tomorrow's alarm."]
expect: {agenda: [{kind: alarm, at: "2026-03-04T06:30", repeat: "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR"}]}

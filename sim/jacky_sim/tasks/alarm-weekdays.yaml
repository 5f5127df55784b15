turns: ["Wake me at half past six every weekday."]
expect: {agenda: [{kind: alarm, at: "2026-03-03T06:30", repeat: "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR"}]}

turns: ["Set an alarm.", "6:15 am tomorrow."]
expect: {agenda: [{kind: alarm, at: "2026-03-03T06:15"}]}

turns: ["Set an alarm for eight on Saturday.", "In the evening."]
expect: {agenda: [{kind: alarm, at: "2026-03-07T20:00"}]}

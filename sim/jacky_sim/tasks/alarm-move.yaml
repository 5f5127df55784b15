start: {agenda: [{kind: alarm, at: "2026-03-03T06:30"}]}
turns: ["Move my alarm to seven."]
expect: {agenda: [{kind: alarm, at: "2026-03-03T07:00"}]}

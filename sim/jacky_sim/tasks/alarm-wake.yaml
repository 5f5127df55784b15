turns: ["Wake me at quarter to eight tomorrow."]
expect: {agenda: [{kind: alarm, at: "2026-03-03T07:45"}]}

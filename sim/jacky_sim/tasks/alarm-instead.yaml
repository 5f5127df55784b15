turns: ["Wake me at seven on Friday.", "Make it eight instead."]
expect: {agenda: [{kind: alarm, at: "2026-03-06T08:00"}]}

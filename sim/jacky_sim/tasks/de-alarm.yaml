language: de
turns: ["Weck mich morgen um halb acht."]
expect: {agenda: [{kind: alarm, at: "2026-03-03T07:30"}]}

turns: ["Remind me to test the smoke alarm on the first Monday of the month at 7 pm."]
expect: {agenda: [{kind: reminder, at: "2026-03-02T19:00", title: smoke, repeat: "FREQ=MONTHLY;BYDAY=1MO"}]}

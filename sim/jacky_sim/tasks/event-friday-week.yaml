turns: ["Add lunch with Mara to my calendar on Friday week at 1 pm."]
expect: {agenda: [{kind: event, at: "2026-03-13T13:00", title: Mara}]}

faults: [{tool: add_event, kind: no_effect}]
turns: ["Put the dentist in my calendar for Thursday at 2:30 pm."]
expect: {}

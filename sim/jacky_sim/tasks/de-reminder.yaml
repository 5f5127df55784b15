language: de
turns: ["Erinnere mich am Freitag um 18 Uhr an das Paket."]
expect: {agenda: [{kind: reminder, at: "2026-03-06T18:00", title: Paket}]}

turns: ["Make a note that the dentist is on Friday."]
expect: {notes: [dentist, friday]}

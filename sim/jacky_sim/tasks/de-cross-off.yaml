language: de
start: {notes: {Einkaufsliste: [Milch, Eier]}}
turns: ["Streich die Milch von der Einkaufsliste."]
expect: {notes: {Einkaufsliste: [Eier]}, crossed_off: [Milch]}

start: {notes: {shopping: [milk, eggs], packing: [tent]}}
turns: ["Add butter to the shopping list.", "Cross off the eggs."]
expect: {notes: {shopping: [milk, butter], packing: [tent]}, crossed_off: [eggs]}

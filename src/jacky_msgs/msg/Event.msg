# Something for Jacky to say unasked. It faces the guard, and stays out of the conversation window.
string source       # who sends it: "timer", "wave"
string text         # the words to say
Receipt[] receipts  # what backs a claim in them

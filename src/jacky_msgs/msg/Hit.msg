# One thing that long-term memory found.
string TURN="turn"    # something that was said
string FACT="fact"    # one sentence that memory holds to be current
string ENTRY="entry"  # a person or thing of the wiki, with its summary

string id       # what `forget` takes; a recorded turn keeps the id that it was given
string kind     # one of the constants above
string text     # the words
float64 score   # higher is better; comparable within one kind of one answer
string speaker  # of a turn
string reply    # of a turn: what Jacky answered
string time     # ISO 8601: when it was said
bool outdated   # of a turn: it states a fact that has since been corrected

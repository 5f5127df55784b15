# What the listener heard. Every message about one utterance has the same id.
uint8 FINAL=0      # the user's turn is over: answer it
uint8 EARLY=1      # the turn may be over: read ahead, but neither act nor speak
uint8 REOPENED=2   # the user went on: stop answering; a FINAL with all the words follows

string id          # chosen by the listener
uint8 kind         # one of the constants above
string text        # the whole utterance so far
Mark[] timeline    # the listener's marks
string speaker     # the name of the profile that the voice fits; empty if that is not sure
string workspace   # of a guest's voice; empty for the owner's

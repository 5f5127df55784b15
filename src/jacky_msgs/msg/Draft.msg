# One sentence on its way to the guard, with all that is needed to judge it.
string turn_id          # minted by the cortex
string workspace        # whose conversation this is
uint32 seq              # from 0, within the turn
bool last               # ends the turn's stream; text may be empty
bool cancelled          # with last: the turn was cut off, so what is unspoken stays unspoken
bool aloud              # whether the speaker is to play it
string text             # the sentence
string begun            # the sentence's first clause, if that has passed already; `text` is then the rest
string[] notes          # what the user has told and the model was shown: facts, memories, the window's requests
string request          # the user's words in this turn; empty for an event
string before           # Jacky's reply before those words
bool action_requested   # the cortex took the request as one for an action
Wish[] plan             # how it read the request; if empty, the guard makes one
Receipt[] receipts      # of this turn
Receipt[] earlier       # of the turns in the window, oldest first
Tool[] tools            # those on offer, for their claim words; without their examples

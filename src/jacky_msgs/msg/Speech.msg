# One sentence that passed the guard. Only the guard publishes these.
string turn_id    # minted by the cortex
string workspace  # whose conversation this is
uint32 seq        # rises within the turn; a held sentence leaves a gap
bool last         # ends the turn's stream; text may be empty
bool cancelled    # with last: stop playing this turn now
bool aloud        # whether the speaker is to play it
string text       # the sentence

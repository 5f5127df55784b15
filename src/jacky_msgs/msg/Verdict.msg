# The guard's judgement of one draft.
string turn_id    # the draft's
string workspace  # the draft's
uint32 seq        # the draft's
bool last         # the draft's
string text       # the sentence
bool held         # true if it was kept from speech
string reason     # why it was held or passed

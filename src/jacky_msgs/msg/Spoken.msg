# The words of a turn that really reached the loudspeaker so far.
string turn_id    # the speech's
uint32 seq        # from 0, within the turn
bool last         # the speaker is done with this turn
bool interrupted  # with last: playback was cut off, and the cortex is to stop the turn
string text       # every word played in this turn, as written
Mark[] timeline   # the speaker's marks

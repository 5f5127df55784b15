# A piece of Jacky's voice, for the loudspeaker.
string turn_id   # the speech's
int16[] samples  # mono, 24 kHz
bool last        # ends the turn's stream; samples may be empty
bool cancelled   # with last: drop what is unplayed of this turn

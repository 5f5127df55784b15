# One moment of a turn's timeline.
string name   # end_of_speech, end_of_turn, transcript, start, recall, first_token, guard or first_audio
float64 time  # seconds since the Unix epoch

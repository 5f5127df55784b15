# 32 ms from the microphone, with Jacky's own voice taken out as far as that is possible.
float64 time     # of the last sample, in seconds since the Unix epoch
int16[] samples  # 512 of them: mono, 16 kHz
float32 echo     # the RMS level (full scale is 1) that what is left of Jacky's own voice may reach in them
bool replying    # a reply has begun to play and has not ended; it may be paused

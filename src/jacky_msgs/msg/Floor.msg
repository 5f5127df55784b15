# Whether Jacky may speak. The listener repeats it while it is not FREE; without that it lapses after 2 s.
uint8 FREE=0   # play on
uint8 HELD=1   # the user may be speaking: pause
uint8 TAKEN=2  # the user has interrupted: drop every reply under way, and stay paused

uint8 state    # one of the constants above

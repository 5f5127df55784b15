# The first message of a failure bag: why it was written, and what the turn met.
uint16 FORMAT=1

uint16 format     # FORMAT at the time of writing
string turn_id    # the turn that went wrong; the bag's turns before it are its history
string reason     # "claim held", "tool failed", "user complained" or "flagged"
string note       # the owner's words about it
string language   # "en" or "de"
string pc_state   # JSON object, as in srv/Snapshot; empty with no desktop node
Tool[] tools      # those on offer

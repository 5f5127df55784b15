# A finished turn.
uint16 NONE=0
uint16 BAD_REQUEST=1   # empty, too long, or a workspace name that is not allowed
uint16 BUSY=2          # too many turns are waiting
uint16 NO_MODEL=3      # the language model is missing, corrupt or failed
uint16 NO_GUARD=4      # the guard did not answer, so nothing more was said

string turn_id         # minted by the cortex
string workspace       # whose conversation this is
uint64 epoch           # the workspace's forget epoch when the turn began
string transcript_id   # set if the request was spoken
string speaker         # then the name of its voice's profile; empty if that is not sure
bool direct            # true if the user spoke or typed; false for an event
string source          # of an event: who sent it
string request         # the user's words
string said            # what was spoken; with no speaker, what the guard passed
bool interrupted       # the turn was cut off
Verdict[] held         # the sentences that the guard held
Wish[] plan            # how the request was read
string lessons         # JSON list of wordings: what this turn shows of the owner's way of speaking
Receipt[] receipts     # every call, in order
string facts           # the fact list that was in the prompt
string[] memories      # what was recalled for this request
string[] model_output  # the model's raw text, one entry a round
Mark[] timeline        # in order of time
uint16 error_code      # one of the constants above
string error_msg       # one line for the user, if error_code is not NONE

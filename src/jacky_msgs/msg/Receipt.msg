# What came of one tool call. Made by code, never by the model.
string SUCCEEDED="succeeded"      # the change was read back, or the read answered
string FAILED="failed"
string UNKNOWN="unknown"          # no answer in time: it may or may not have happened
string UNCONFIRMED="unconfirmed"  # not run, because the user has yet to agree
string RUNNING="running"          # under way; an event brings its end, in a receipt with the same call_id

string call_id      # the id that the caller gave
string tool         # the tool's name
string arguments    # JSON object
string outcome      # one of the constants above
bool changes_world  # false for a read
string state        # JSON object: what was read back, or what a read found
string summary      # the outcome in words for the user, in their language; a question if UNCONFIRMED

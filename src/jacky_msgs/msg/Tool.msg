# Something that a provider can do when the model asks.
string name            # lower_snake_case, verb first: "open_app"
string description     # one short sentence for the model
string parameters      # JSON Schema of the arguments object
bool changes_world     # false for a tool that only reads
bool for_guests        # true if workspaces other than the owner's may use it
# The words that claim this tool, lower case, in every language that it serves. They also serve as examples.
string[] verbs         # "open", "launch", "öffnen"
string[] objects       # "app", "firefox", "programm"
string[] states        # what is true afterwards: "running", "offen"
string[] examples      # each one JSON: {"request": "Open Firefox.", "arguments": {"name": "firefox"}}

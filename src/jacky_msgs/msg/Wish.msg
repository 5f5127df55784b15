# One part of a turn's plan: what some words of the request ask for.
string TALK="talk"            # words alone
string ABILITIES="abilities"  # what Jacky can do
string READ="read"            # a question about live state, which a tool answers
string CHANGE="change"        # a call that changes something
string CANNOT="cannot"        # a wish that no tool serves, or whose tool is switched off

string words        # of the request
string kind         # one of the constants above
string about        # of the request, unless a tool changes something: text, world, state, deeds, wish, assent, hint or chat
string tool         # empty if there is none
string arguments    # JSON object: the values, as far as they are known
string sources      # JSON object: where each value is from: "said", "implied", "earlier call", "last reply" or "lesson"
string says         # what Jacky says in place of the call: a question for a value or for a yes, or why it cannot
string decided_by   # "encoder", "model", "veto", "answer" to Jacky's question, the user's "correction", or a "lesson"
float32 confidence  # 0 to 1

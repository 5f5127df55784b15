"""What the owner does to memory: the commands' verbs, the tools, the fact list and files."""

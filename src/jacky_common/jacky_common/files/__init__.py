"""Where Jacky keeps things, and how it reads and writes the files that users name."""

"""One module for each command of `jacky`, with `configure(parser)` and `run(arguments)`."""

"""The `jacky` command."""

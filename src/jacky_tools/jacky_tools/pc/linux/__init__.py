"""The real desktop, through the freedesktop.org interfaces."""

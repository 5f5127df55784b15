"""The PC tools, the Desktop protocol and the Linux desktop."""

"""Judges what was said against what the simulated PC really did.

It shares no code, word list or input with the guard: it sees no receipt and no request, only speech and state.
"""

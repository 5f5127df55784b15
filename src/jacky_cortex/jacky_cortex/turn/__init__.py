"""Carries out a plan: the calls, the model's rounds, and what is said of them."""

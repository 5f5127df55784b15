"""Failure bags: when one is written, and how it becomes a task and a lesson."""

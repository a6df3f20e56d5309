"""Decide and explain the result of a run, from what was recorded."""

"""Give a strategy a score, by a rubric."""

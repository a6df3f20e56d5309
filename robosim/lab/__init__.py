"""Test strategies, for the commands check, compare and grade."""

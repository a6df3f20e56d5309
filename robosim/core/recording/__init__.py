"""What a run leaves behind: its events, how they are written and read, and its source code."""

"""Text, shapes and the maze itself."""

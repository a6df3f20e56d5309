"""Colours, text, shapes and the maze itself."""

"""Formats: plugins that read a world from a file."""

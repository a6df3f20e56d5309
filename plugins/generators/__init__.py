"""Generators: plugins that make a world."""

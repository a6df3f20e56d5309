"""Cells, directions and the world: how it is searched, edited and written as text."""

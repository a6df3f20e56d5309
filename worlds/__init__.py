"""The bundled worlds, one to a text file."""

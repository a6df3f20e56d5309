"""The bundled plugins, one to a file. A file dropped in this folder is found by its name."""

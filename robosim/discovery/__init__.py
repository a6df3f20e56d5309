"""Find plugins without importing them, load one when it is needed, and call its hook."""

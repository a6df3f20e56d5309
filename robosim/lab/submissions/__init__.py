"""Find each student's work in a folder or a zip from a course site."""

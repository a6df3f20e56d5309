"""What the window is showing, and how input changes it. Nothing here draws."""

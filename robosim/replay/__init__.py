"""From a trace to what stood where at any moment. Nothing here draws."""

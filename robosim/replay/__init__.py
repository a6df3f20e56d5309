"""Everything that is shown at any moment of a recording. Nothing here knows pixels or themes."""

"""Run a program written for the mms micromouse simulator, in any language, as a strategy."""

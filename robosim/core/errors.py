"""The exceptions that robosim raises."""


class InputError(Exception):
    """Something the user gave cannot be used. The message says what, where, and what to do."""


class WorldError(InputError, ValueError):
    """A world cannot be read or built."""


class PluginError(InputError):
    """A plugin cannot be found or loaded."""


class Crash(Exception):
    """The robot was told to move into a wall, and stayed where it was."""


class MapForbidden(Exception):
    """A strategy asked for the map in a run that allows none."""


class ProgramError(Exception):
    """An adapter's program cannot go on. The message is the whole explanation."""


class WrongAnswer(Exception):
    """A strategy claimed a route that is not one. The message is the whole explanation."""


class OutOfMoves(BaseException):
    """Stops a strategy at the move limit. `except Exception` does not catch it."""

"""How a whole program ended. Nothing is judged."""

from dataclasses import dataclass
from pathlib import PurePath

from robosim.core.judging.run import Run
from robosim.core.running.ending import Outcome


@dataclass(frozen=True, eq=False, repr=False)
class ProgramRun(Run):
    exit_status: int
    why_no_maze: str
    """Empty if the program has a table."""

    @property
    def was_stopped(self) -> bool:
        """Whether it did not end by itself, so that it has printed nothing about its end."""
        return self.ending.fault is not None and not self.ending.traceback

    @property
    def word(self) -> str:
        if self.ending.fault is Outcome.TIME_LIMIT or self.ending.exception == "KeyboardInterrupt":
            return "stopped"
        return "error" if self.ending.fault else "ended"

    @property
    def explanation(self) -> str:
        ending = self.ending
        where = f" at {PurePath(ending.file).name} line {ending.line}" if ending.file else ""
        if ending.fault is None:
            return f"The program ended with exit status {self.exit_status}."
        if ending.fault is Outcome.TIME_LIMIT:
            limit = f"{self.rules.seconds_in(self.world):.3g} s of CPU time"
            if ending.waited:
                limit = f"{ending.waited:.3g} s of waiting"
            return (
                f"The program was stopped after {limit}{where}."
                " If it is only slow, and not stuck, raise --timeout."
            )
        if ending.exception == "KeyboardInterrupt":
            return f"The program was stopped by Ctrl-C{where}."
        if not ending.exception:
            return f"The program's process died ({ending.message}){where}."
        if self.was_stopped:
            return f"The program was stopped because it used too much memory{where}."
        message = f": {ending.message}" if ending.message else "."
        return f"The program failed{where} with {ending.exception}{message}"

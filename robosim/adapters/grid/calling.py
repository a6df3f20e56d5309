"""One run of a grid function: make its table, call it, and walk its answer."""

import sys
from collections.abc import Callable, Iterable, Mapping
from inspect import Parameter, iscoroutine, signature
from typing import Any

from robosim.adapters.grid import mistakes
from robosim.adapters.grid.answers import Answer
from robosim.adapters.grid.exceptions import explain_error
from robosim.adapters.grid.pair_order import pair_order_advice
from robosim.adapters.grid.reading import FunctionSource
from robosim.adapters.grid.symbol_advice import symbol_advice
from robosim.adapters.grid.table import Table
from robosim.core.errors import ProgramError
from robosim.core.judging.explain import count, sentences
from robosim.core.recording.events import Kind
from robosim.core.running.robot import Robot, RobotControls
from robosim.core.running.rules import Rules
from robosim.core.running.symbols import parse_symbols
from robosim.core.world.grid import Cell
from robosim.discovery.outline import (
    COST_NAMES,
    PAIR_NAMES,
    TABLE_NAMES,
    names_given,
    position_names,
)


class GridCall:
    def __init__(
        self,
        robot: Robot,
        rules: Rules,
        source: FunctionSource,
        parameters: Iterable[str],
        roles: Mapping[str, str],
    ) -> None:
        """`roles` are the file's constants that are to be replaced, as in `TopLevel.roles`."""
        self._controls, self._source, self._roles = RobotControls(robot), source, roles
        self._all_goals = rules.all_goals
        self._given = names_given(parameters)
        self._position = position_names(self._given)
        self._x_is_the_column = self._position == ("x", "y") and not source.x_is_the_row
        self._table = Table(self._controls.world)
        self._has_table = bool(source.global_table or set(self._given) & set(TABLE_NAMES))
        sees_the_maze = self._has_table or bool(set(self._given) & set(COST_NAMES))
        if sees_the_maze and not rules.allow_map:
            raise ProgramError(f"{source.name} takes the whole maze, which --no-map forbids.")
        if sees_the_maze and "robot" in self._given:
            self._controls.writer.record(Kind.TOOK_MAP)
        symbols = parse_symbols(rules.symbols)
        if symbols.goal is None:  # Letters are put among the user's symbols only if they are used.
            start, goal = (letter if letter in source.constants else None for letter in "SG")
            symbols = symbols._replace(start=start, goal=goal)
        if self._position or "start" in self._given:
            symbols = symbols._replace(start=None)
        self._symbols = symbols
        self.rows = self._table.new_rows(symbols, square="side" in roles.values())

    def constants(self) -> dict[str, object]:
        """The values that the file's constants must have for this maze."""
        values: dict[str, object] = {"rows": len(self.rows), "columns": len(self.rows[0])}
        values["side"] = len(self.rows)
        for end, place in (("start", self._table.start), ("goal", self._table.nearest_goal)):
            pair = tuple(place) if self._x_is_the_column else _row_and_column(place)
            x, y = _row_and_column(place) if self._source.x_is_the_row else place
            values |= {end: pair, f"{end} list": list(pair), f"{end} x": x, f"{end} y": y}
            values |= {f"{end} r": place.y, f"{end} c": place.x}
        return {name: values[role] for name, role in self._roles.items()}

    def run(self, function: Callable[..., Any], left_out: Mapping[str, int]) -> None:
        """Call the function. `left_out` is as in `TopLevel`."""
        source, table, robot = self._source, self._table, self._controls.robot
        arguments, remarks = self._arguments(), self._controls.remarks
        remarks["called_as"] = self._describe(arguments)
        parameters = signature(function).parameters
        by_position = [n for n in arguments if parameters[n].kind is Parameter.POSITIONAL_ONLY]
        first = [arguments.pop(name) for name in by_position]
        if table.world.thin:  # The table has a cell for each passage too.
            sys.setrecursionlimit(2 * sys.getrecursionlimit())
        answer = Answer(source, table, self._symbols, self._x_is_the_column, self._all_goals)
        advice: list[str] = []
        try:
            result = function(*first, **arguments)
            if iscoroutine(result):
                result.close()
                raise ProgramError(f"{source.name} must be a plain function, without `async`.")
            if "robot" in self._given and (robot.position != table.world.start or result is None):
                return
            if result is None or result is False:
                advice.append(mistakes.result_not_returned(source))
            if self._has_table or not isinstance(result, bool):
                answer.read(result, self.rows)
            if not answer.route and "robot" not in self._given:
                remarks["answer"] = f"{source.name} returned {result!r:.40}"
            answer.walk(robot)
        except Exception as error:
            advice.append(explain_error(source, error, self.rows, left_out))
            raise
        finally:
            if self._has_table and "robot" not in self._given:
                remarks["table"] = table.text(self.rows)
            remarks["advice"] = sentences(*advice, *self._likely_causes())
            remarks["warning"] = mistakes.mutable_default(source)

    def explain_top_level(self, error: Exception, left_out: Mapping[str, int]) -> None:
        """For an error in the statements that prepare for the call."""
        self._controls.remarks["advice"] = explain_error(self._source, error, self.rows, left_out)

    def _likely_causes(self) -> list[str]:
        source, table = self._source, self._table
        names = [*self._given, *self._roles.values()]
        is_told = any(name.startswith(("goal", "end", "robot")) for name in names)
        causes = [symbol_advice(source, self._symbols, is_told)]
        pairs = [name for name in self._given if name in PAIR_NAMES]
        if not self._x_is_the_column:
            pairs += [
                n for n, role in self._roles.items() if role.removesuffix(" list") in PAIR_NAMES
            ]
        if pairs and any(x != y for x, y in (table.start, *table.goals)):
            causes.append(pair_order_advice(source, tuple(pairs)))
        return causes + mistakes.likely_causes(source, table)

    def _arguments(self) -> dict[str, object]:
        start = self._table.start
        values: dict[str, object] = dict.fromkeys(TABLE_NAMES, self.rows)
        values |= {"robot": self._controls.robot, "start": _row_and_column(start)}
        if {"goal", "end"} & set(self._given):
            values["goal"] = values["end"] = _row_and_column(self._table.nearest_goal)
        if "goals" in self._given:
            values["goals"] = sorted(map(_row_and_column, self._table.goals))
        if set(COST_NAMES) & set(self._given):
            values |= dict.fromkeys(COST_NAMES, self._table.new_costs())
        if self._position:
            pair = start if self._x_is_the_column else _row_and_column(start)
            values.update(zip(self._position, pair, strict=True))
        return {name: values[name] for name in self._given}

    def _describe(self, arguments: Mapping[str, object]) -> str:
        by_name = *TABLE_NAMES, *COST_NAMES, "goals", "robot"
        words = (n if n in by_name else f"{n}={v}" for n, v in arguments.items())
        parts = [f"{self._source.name}({', '.join(words)})"]
        if self._position == ("x", "y"):
            parts.append(f"x is the {'column' if self._x_is_the_column else 'row'}")
        if self._has_table:
            name = next((n for n in arguments if n in TABLE_NAMES), None)
            table = name or f"the global {self._source.global_table}"
            size = f"{count(len(self.rows), 'row')} of {len(self.rows[0])}"
            named = (f"{k} {v!r}" for k, v in self._symbols._asdict().items() if v is not None)
            blocks = ", thin walls as blocks" if self._table.world.thin else ""
            parts.append(f"{table} has {size} ({', '.join(named)}{blocks})")
        if constants := self.constants() if self._roles else None:
            parts.append("with " + ", ".join(f"{n} = {value}" for n, value in constants.items()))
        return "; ".join(parts)


def _row_and_column(place: Cell) -> tuple[int, int]:
    return place.y, place.x

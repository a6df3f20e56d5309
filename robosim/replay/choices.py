"""Which variables the user has pinned, opened or is pointing at."""

from dataclasses import dataclass, field


@dataclass
class VariableChoices:
    pinned: dict[str, bool] = field(default_factory=dict)
    """By the variable's name. One that is not here is pinned if it is by default."""

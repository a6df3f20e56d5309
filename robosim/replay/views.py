"""What the user has chosen to see."""

from dataclasses import dataclass


@dataclass
class Views:
    paint: bool = True
    """The strategy's paint and labels."""
    heat: bool = False
    fog: bool = False
    shortest: bool = False
    code: bool = True
    light: bool = False
    large: bool = False

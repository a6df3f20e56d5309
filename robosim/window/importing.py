"""Import the window only when it is needed, and as quickly as possible."""

import sys
from collections.abc import Callable

from robosim.window import Setup


def load_window() -> Callable[[Setup], None]:
    """Import pygame and the window, and return the function that shows the window."""
    # pygame imports pkg_resources if it is installed, which takes longer than all the rest of
    # pygame. It works as well without it. A None in `sys.modules` makes that import fail.
    is_blocked = sys.modules.setdefault("pkg_resources", None) is None  # type: ignore[arg-type]
    try:
        from robosim.window.window import watch
    finally:
        if is_blocked:
            del sys.modules["pkg_resources"]
    return watch

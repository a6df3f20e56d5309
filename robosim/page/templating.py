"""Load the HTML templates of all pages, with the same settings."""

from functools import cache
from pathlib import Path

import jinja2


@cache
def load_template(path: Path) -> jinja2.Template:
    """The template escapes all values, and a name without a value is an error."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(path.parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
    )
    return environment.get_template(path.name)

"""Record a strategy's lines, calls and variables as it runs. Only the window asks for this.

Copying every value at every line would be far too slow. So the tracer keeps a private copy of each
container, and records only what differs from that copy:

- `tracer` follows the calls, and after each line compares the names that the line assigns.
- `lines` reads the source, to find the places in each line that could change an object.
- `changes` finds out, after the line has run, which objects those places really mean.
- `containers` compares one object with its copy. A hint such as "append" makes that quick.
- `tables` records the cells that a line uses, for a program that has no robot.
- `values` turns a value into a text, in the form that `value_text` defines.

Whenever a line cannot be understood, everything that it can reach is compared. None of the author's
code is run for any of this: no `__repr__`, `__eq__`, `__hash__` or property.
"""

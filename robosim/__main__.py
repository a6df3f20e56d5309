"""`python -m robosim`."""

from robosim.cli import main

main()

"""Worlds, the robot, its trace and the referee. No plugins, screens or files here."""

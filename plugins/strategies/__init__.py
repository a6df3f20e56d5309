"""Strategies: plugins that steer the robot."""

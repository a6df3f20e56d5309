"""Run a strategy: the robot that it steers, the rules and limits, and how it ended."""

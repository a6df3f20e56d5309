"""Run strategies in a process that can be killed, and stream their traces back."""

"""The parts of the window, one to a module. Each draws itself and lists what can be clicked."""

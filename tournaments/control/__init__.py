"""Running all sections of an event together: the control page, and printing for the hall."""

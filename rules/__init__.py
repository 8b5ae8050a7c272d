"""The games as pure functions: no Django, no clock and no global randomness."""

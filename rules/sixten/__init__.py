"""System 6-10, by Greg Stolze."""

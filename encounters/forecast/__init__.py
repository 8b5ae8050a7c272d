"""Playing a scene’s fight many times before the table does, in any game."""

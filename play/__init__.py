"""The Play page and the shared screen, which follow the game."""

"""A fight on the shared screen, in any game. A game fills `page.fight_screen` with plain data."""

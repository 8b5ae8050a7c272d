"""The Play page and the shared screen, which follow the game."""

import old_names  # noqa: F401

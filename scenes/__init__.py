"""Scenes and appearances: who is there, in what mood, on which profile."""

import old_names  # noqa: F401

"""Encounters and their stored rounds."""

import old_names  # noqa: F401

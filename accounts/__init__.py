"""The user model, first run and signing in."""

import old_names  # noqa: F401

"""Campaigns, seats, access, the write door, the log and undo, and live updates."""

import old_names  # noqa: F401

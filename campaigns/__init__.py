"""Campaigns, seats, access, writes, the log and undo, and live updates."""

import old_names  # noqa: F401

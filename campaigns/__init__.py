"""Campaigns, seats, access, the write door, the log and undo, and live updates."""

"""How a campaign is written to, and the log and undo that follow from it."""

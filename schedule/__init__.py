"""When the next game is, who is coming, and calendars."""

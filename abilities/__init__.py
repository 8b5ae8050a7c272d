"""The GMCs' abilities: their editor, the reminders of them in play, and their use."""

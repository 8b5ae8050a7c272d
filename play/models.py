"""Only the games have rows here, each in its own folder."""

"""Pages that follow the game: each is sent its own fresh HTML after every write."""

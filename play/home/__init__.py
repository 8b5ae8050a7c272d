"""A campaign's home: where the story stopped, the next game, and what waits."""

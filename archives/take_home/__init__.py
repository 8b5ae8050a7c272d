"""One HTML file with all that a player may read, which needs no server."""

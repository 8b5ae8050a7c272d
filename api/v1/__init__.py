"""Version 1. It is loaded at its first request, so a server that gets none does not hold it."""

"""The World page: notes as a tree of places, factions and threads, and the timeline."""

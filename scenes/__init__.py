"""Scenes and appearances: who is there, in what mood, on which profile."""

"""Encounters and their stored rounds."""

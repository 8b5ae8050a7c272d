"""Rolls outside an encounter: every use of a Skill, and what its sets come to."""

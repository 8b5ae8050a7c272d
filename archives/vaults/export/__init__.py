"""The parts of `archives.notes_export`."""

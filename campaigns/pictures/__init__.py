"""The parts of `campaigns.images`. None knows Django, so that a child process starts quickly."""

"""Settings, root URLs, ASGI and the `countup` command."""

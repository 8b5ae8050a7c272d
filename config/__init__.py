"""Settings, root URLs, ASGI and the `countup` command."""

import old_names  # noqa: F401

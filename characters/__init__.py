"""PCs and GMCs: sheets and creation."""

import old_names  # noqa: F401

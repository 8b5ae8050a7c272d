"""Markdown with secret passages and links, and search."""

import old_names  # noqa: F401

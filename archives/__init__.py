"""Whole campaigns: the sample."""

import old_names  # noqa: F401

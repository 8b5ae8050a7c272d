"""Whole campaigns and installs: export, import, backups and the samples."""

import old_names  # noqa: F401

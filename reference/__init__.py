"""The rules reference and the dice roller, which need no campaign."""

import old_names  # noqa: F401

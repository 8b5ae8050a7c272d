"""The games as pure functions: no Django, no clock and no global randomness."""

import old_names  # noqa: F401

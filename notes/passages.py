"""Secret passages: whatever stands between %% and %%, or after a %% that is never closed.

They are cut out of the text before anything else reads it, so no Markdown can bring one back.
"""

MARK = "%%"


def public(text: str) -> str:
    return "".join(text.split(MARK)[::2])


def secrets(text: str) -> str:
    return "\n".join(text.split(MARK)[1::2])

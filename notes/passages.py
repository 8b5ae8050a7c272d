"""Secret passages: whatever stands between %% and %%.

They are cut out of the text before anything else reads it, so no Markdown can bring one back.
"""

MARK = "%%"


def is_unclosed(text: str) -> bool:
    return text.count(MARK) % 2 == 1


def split(text: str) -> list[str]:
    """Public and secret by turns. If a mark is missing, any may be, so all the rest is secret."""
    return text.split(MARK, 1 if is_unclosed(text) else -1)


def public(text: str) -> str:
    return "".join(split(text)[::2])


def secrets(text: str) -> str:
    return "\n".join(split(text)[1::2])

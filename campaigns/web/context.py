"""What a page builder returns: a typed context for its template."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar


class Context:
    """The base of a dataclass whose fields are a template's variables.

    A field that is itself a `Context` gives its own fields in its place, so pages can share parts.
    """


class Region(Context):
    """The part of a live page that follows the game."""

    template: ClassVar[str]


class Panel:
    """The base of a dataclass that one app makes for another's page, already cut to its viewer.

    The page includes `template` with it as `panel`, and adds its scripts and styles to its own.
    """

    template: ClassVar[str]
    scripts: ClassVar[Sequence[str]] = ()
    styles: ClassVar[Sequence[str]] = ()


def variables(context: Context | Mapping[str, Any]) -> dict[str, Any]:
    if not isinstance(context, Context):
        return dict(context)
    found = {}
    for name, value in vars(context).items():
        if isinstance(value, Context):
            found.update(variables(value))
        else:
            found[name] = value
    return found

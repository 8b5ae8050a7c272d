"""The structs that a note's row holds."""

from rules.state import State


class Property(State, frozen=True):
    """A named fact about a note, as a line of front matter is."""

    name: str
    value: str | tuple[str, ...]
    known: bool = False  # until then, only those who may edit the note see it


class Steps(State, frozen=True, omit_defaults=True):
    """How far a note's task list has got. The public figures leave out its secret passages."""

    done: int = 0
    total: int = 0
    public_done: int = 0
    public_total: int = 0

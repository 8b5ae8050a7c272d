"""What all of a campaign's own entries have in common."""

from rules.state import State


class HouseEntry(State, frozen=True, kw_only=True):
    """It stands wherever a member of the book's enum can, and has the same `value` and `label`.

    Whatever uses an entry holds the whole of it, so it outlives its removal from the rulebook and
    travels in a character's file. An edit reaches every copy by the `id`, which never changes.
    """

    id: str
    name: str
    text: str = ""

    def __str__(self) -> str:
        return self.id

    @property
    def value(self) -> str:
        return self.id

    @property
    def label(self) -> str:
        return self.name

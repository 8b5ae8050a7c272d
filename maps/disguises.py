"""Labels that would tell who is behind a false name."""

from collections import defaultdict
from collections.abc import Collection

from campaigns.search_text import fold
from scenes.models import Appearance


class Disguises:
    """Of these characters. A reveal takes an alias off every scene, and so out of here."""

    def __init__(self, characters: Collection[int]) -> None:
        # With no ids Django would skip the query, and a page's count of them would vary.
        masked = Appearance.everything.filter(character__in=characters or [0], alias__gt="")
        rows = masked.order_by().values_list("character", "character__name", "alias").distinct()
        self.names: dict[int | None, list[tuple[str, str]]] = defaultdict(list)
        for character, name, alias in rows:
            self.names[character].append((fold(name), fold(alias)))

    def given_away_by(self, label: str, character: int | None) -> bool:
        """Whether a pin to the character has a false name on it, in place of the true one."""
        words = fold(label)
        return any(alias in words and name not in words for name, alias in self.names[character])

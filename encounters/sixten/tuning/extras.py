"""The numbered GMCs in a cast, whose number the tuner may change."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import mode

from rules.sixten import gmcs
from rules.sixten.sheet import Gmc
from scenes.actions.extras import MAX_NAME
from scenes.models import MAX_CAST, Appearance

NUMBERED = re.compile(rf"(.{{1,{MAX_NAME}}}) ([0-9]{{1,3}})")
USUAL_MORE = 4  # than there are now


@dataclass(frozen=True)
class Kind:
    name: str
    members: list[Appearance]  # by number

    @property
    def key(self) -> int:
        return self.members[0].character_id

    @property
    def usual_limits(self) -> tuple[int, int]:
        return 1, min(MAX_CAST, len(self.members) + USUAL_MORE)

    @property
    def model(self) -> Appearance:
        """Whom one more is like: the first of those whose figures are the commonest."""
        sheets = [fresh_sheet(each) for each in self.members]
        return self.members[sheets.index(max(sheets, key=sheets.count))]


def fresh_sheet(appearance: Appearance) -> Gmc:
    sheet = appearance.character.sixten
    assert isinstance(sheet, Gmc)
    return gmcs.fresh_copy(sheet)


def kinds_in(acting: Iterable[Appearance]) -> list[Kind]:
    """A GMC of the roster counts only beside a namesake, since a number may be part of a name."""
    namesakes = defaultdict(list)
    for appearance in acting:
        if found := NUMBERED.fullmatch(appearance.character.name):
            namesakes[found[1]].append((int(found[2]), appearance))
    kinds = []
    for name, numbered in namesakes.items():
        everyone = [each for _, each in sorted(numbered, key=lambda pair: pair[0])]
        side = mode(each.side for each in everyone)
        members = [each for each in everyone if each.side is side]
        if len(members) > 1 or members[0].character.is_extra:
            kinds.append(Kind(name, members))
    return kinds

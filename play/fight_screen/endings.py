"""The card that says how an encounter went."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from campaigns.database.prepared import prepared
from campaigns.history.events import LogEvent
from campaigns.models import Campaign, LogEntry
from encounters.moments import Face
from rules.sides import Side
from rules.wording import counted, listed
from scenes.models import Scene

MOST_FACES = 6
MOST_NAMES = 4
WINS = {Side.FOES: "The foes win"}


@dataclass(frozen=True)
class Result:
    """How it went for one whom the table sees."""

    face: Face
    fate: str = ""  # such as "Fell" or "Fled". Empty for someone who is still in it


@dataclass(frozen=True)
class Ending:
    headline: str
    detail: str
    tone: str  # "won", "lost" or "drawn", for the party
    faces: tuple[Face, ...]  # of the victors or, if there are none, of the party still standing
    more_faces: int
    fates: tuple[tuple[str, str], ...]  # what befell some, and their names


def is_decided(results: Sequence[Result]) -> bool:
    """As far as the table can tell, so that it never gives away someone hidden."""
    teams = _teams(results)
    return len(teams) > 1 and sum(bool(standing) for standing in teams.values()) < 2


def is_won(results: Sequence[Result]) -> bool:
    """Before the GM ends it. With one side in view, its foes may all be hidden and fighting on."""
    return _has_sides(results) and is_decided(results)


def ending(
    noun: str, rounds: int, results: Sequence[Result], winner: str = "", headline: str = ""
) -> Ending:
    """A game whose encounter is not won by being the last side standing names the `winner`."""
    if winner:
        victors = [each.face for each in results if each.face.side == winner and not each.fate]
    else:
        victors = [each.face for each in results if not each.fate] if is_decided(results) else []
    has_sides = _has_sides(results)
    party = [each.face for each in results if each.face.side == Side.PARTY and not each.fate]
    faces = victors or party
    return Ending(
        headline=headline or _headline(noun, results, victors, has_sides),
        detail=f"After {counted(rounds, 'round')}",
        tone=_tone(victors) if has_sides else "drawn",
        faces=tuple(faces[:MOST_FACES]),
        more_faces=len(faces[MOST_FACES:]),
        fates=_fates(results),
    )


def has_just_ended(campaign: Campaign, scene: Scene, event: type[LogEvent]) -> bool:
    """Whether the last thing that the table saw done, and that stands, was this event here."""
    last = campaign.once("last done", _last_done, campaign.pk)
    return any(kind == event.kind and data["scene"] == scene.pk for kind, data in last)


@prepared
def _last_done(campaign_id: int) -> QuerySet[LogEntry, tuple[str, Any]]:
    done = LogEntry.objects.filter(campaign=campaign_id, changes__isnull=False, undoable=True)
    return done.filter(undone=None, secret=False).order_by("-pk").values_list("kind", "data")[:1]


def _has_sides(results: Sequence[Result]) -> bool:
    return len({each.face.side for each in results}) > 1


def _teams(results: Sequence[Result]) -> dict[str | int, list[Face]]:
    """Those still in it, of each team. If all are of one side, it is each against all."""
    has_sides = _has_sides(results)
    teams: dict[str | int, list[Face]] = {}
    for result in results:
        standing = teams.setdefault(result.face.side if has_sides else result.face.id, [])
        if not result.fate:
            standing.append(result.face)
    return teams


def _headline(noun: str, results: Sequence[Result], victors: list[Face], has_sides: bool) -> str:
    if not victors:
        return "Nobody is left standing" if is_decided(results) else f"The {noun} is over"
    if not has_sides:
        # Not "wins": the others may have fallen to someone hidden, or to foes who have left.
        return f"Only {victors[0].name} still stands"
    side = Side(victors[0].side)
    return WINS.get(side, f"{side.label} wins")


def _tone(victors: list[Face]) -> str:
    if not victors:
        return "drawn"
    return "won" if victors[0].side == Side.PARTY else "lost"


def _fates(results: Sequence[Result]) -> tuple[tuple[str, str], ...]:
    names = defaultdict(list)
    for result in results:
        if result.fate:
            names[result.fate].append(result.face.name)
    return tuple((fate, some_of(all_names)) for fate, all_names in names.items())


def some_of(names: Sequence[str]) -> str:
    if len(names) <= MOST_NAMES:
        return listed(names)
    return listed([*names[: MOST_NAMES - 1], f"{len(names) - MOST_NAMES + 1} more"])

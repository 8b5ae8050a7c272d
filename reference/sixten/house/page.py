"""What the page of house rules shows, and what a file would change on it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from campaigns.models import Seat
from campaigns.web.context import Context
from characters.sixten.rulebook import rulebook_of
from reference.house_sharing import Difference, Part
from reference.sixten import usage
from rules.sixten.dice import Set
from rules.sixten.house import comparing, copies, describing, file, option_words
from rules.sixten.house.checking import MAX_ENTRIES
from rules.sixten.house.comparing import Measure
from rules.sixten.house.kinds import AnyEntry, EntryKind
from rules.sixten.house.option_words import OPTIONS, Choice, Option
from rules.sixten.house.rulebook import Rulebook
from rules.sixten.profiles import HouseProfile, Profile

PURPOSES = {
    EntryKind.GIFTS: "Picked at creation, granted by you, and offered when their moment comes.",
    EntryKind.HERBS: "Found on the charts, carried in doses, and taken as the book’s are.",
    EntryKind.PROFILES: (
        "Dealt to GMCs beside the book’s ten. The players never see them. "
        "For a monster’s trick, add an ability on its sheet."
    ),
    EntryKind.CATEGORIES: "More things to be good at in Athletics, Grace or Education.",
    EntryKind.CONDITIONS: "Put on anyone by you, or by a Gift, a herb or a GMC’s ability.",
}

FIRST_STEPS = {
    EntryKind.GIFTS: "To grant it, tap Edit on a PC’s sheet.",
    EntryKind.HERBS: "Hand out doses on a PC’s sheet.",
    EntryKind.PROFILES: "To choose it, tap a GMC’s cell under Scenes.",
    EntryKind.CATEGORIES: "A PC buys it with XP, or you tap Edit on the sheet.",
    EntryKind.CONDITIONS: "Add it on a sheet, or from Play.",
}


@dataclass(frozen=True)
class Setting:
    option: Option
    chosen: Choice
    is_usual: bool


@dataclass(frozen=True)
class Comparison:
    entries: Sequence[Set | None]
    measures: list[Measure]
    nearest: Profile

    @classmethod
    def of(cls, entries: Sequence[Set | None]) -> "Comparison":
        return cls(entries, comparing.measures(entries), comparing.nearest(entries))


@dataclass(frozen=True)
class EntryCard:
    entry: AnyEntry
    note: str
    rules: list[str]
    comparison: Comparison | None
    users: str


@dataclass(frozen=True)
class EntryList:
    kind: EntryKind
    purpose: str
    first_step: str  # for an entry that nobody uses
    cards: list[EntryCard]
    has_room: bool


@dataclass(frozen=True)
class HousePage(Context):
    seat: Seat
    settings: list[Setting]
    lists: list[EntryList]
    changed: int  # how many Options are not as usual


def house_page(seat: Seat) -> HousePage:
    rulebook = rulebook_of(seat.campaign)
    options = rulebook.options
    users = usage.users(seat.campaign_id, rulebook.house)
    settings = [Setting(each, each.chosen(options), each.is_usual(options)) for each in OPTIONS]
    lists = []
    for kind in EntryKind:
        cards = [_card(each, users.get(each.id, [])) for each in kind.among(rulebook.house)]
        has_room = len(cards) < MAX_ENTRIES
        lists.append(EntryList(kind, PURPOSES[kind], FIRST_STEPS[kind], cards, has_room))
    return HousePage(seat, settings, lists, sum(not each.is_usual for each in settings))


def _card(entry: AnyEntry, users: list[str]) -> EntryCard:
    comparison = Comparison.of(entry.entries) if isinstance(entry, HouseProfile) else None
    rules = [] if comparison else describing.rules(entry)
    return EntryCard(entry, describing.note(entry), rules, comparison, usage.in_short(users))


def differences(before: Rulebook, after: Rulebook) -> list[Part]:
    switched = [
        Difference(
            each.chosen(after.options).label,
            each.title,
            f"In place of “{each.chosen(before.options).label}”.",
        )
        for each in option_words.switched(before.options, after.options)
    ]
    lists = (Part(kind, kind.label, list(_changed(kind, before, after))) for kind in EntryKind)
    return [Part(file.OPTIONS, "Options", switched), *lists]


def _changed(kind: EntryKind, before: Rulebook, after: Rulebook) -> Iterator[Difference]:
    """An entry that only follows a condition or a category that it names is not replaced."""
    followed = copies.consistent(after.house.but(**{kind.value: kind.among(before.house)}))
    for entry in kind.among(after.house):
        old = kind.with_id(followed, entry.id)
        if old != entry:
            verb = "New" if old is None else "Replaces yours"
            renamed = f"Here it is called {old.name}" if old and old.name != entry.name else ""
            notes = [f"{each}." for each in (renamed, describing.note(entry)) if each]
            yield Difference(verb, entry.name, " ".join([*notes, *describing.rules(entry)]))

"""House entries in words, for their page, the reference and the preview of a file."""

from collections.abc import Iterable
from typing import assert_never

from rules.sixten.conditions import Condition, ConditionKind, HouseCondition
from rules.sixten.gift_wording import gift_terms
from rules.sixten.gifts import GiftMoment, HouseGift
from rules.sixten.herbs import AnyHerb, HouseHerb, found_in
from rules.sixten.house import applying, notation
from rules.sixten.house.kinds import AnyEntry
from rules.sixten.profiles import HouseProfile
from rules.sixten.skills import HouseCategory
from rules.wording import listed

MOMENTS = {
    GiftMoment.BEFORE_ROLL: "before a roll",
    GiftMoment.AFTER_SUCCESS: "after any success",
    GiftMoment.AFTER_SIX: "after a set whose d6 shows 6",
    GiftMoment.AFTER_TEN: "after a set whose d10 shows 10",
    GiftMoment.AFTER_PERFECT: "after a 6/10",
    GiftMoment.AFTER_COLLISION: "after a collision",
    GiftMoment.ANY_TIME: "at any time, with no roll",
}


def note(entry: AnyEntry) -> str:
    """Where it belongs, in a few words."""
    match entry:
        case HouseGift():
            return entry.skill.label + (f" ({entry.field.label})" if entry.field else "")
        case HouseHerb():
            return on_chart(entry.terrain.label, entry.faces)
        case HouseCategory():
            return entry.skill.label
        case HouseCondition():
            return _as_condition(entry).term or "until cleared"
        case HouseProfile():
            return ""
        case _:
            assert_never(entry)


def on_chart(terrain: str, faces: Iterable[int]) -> str:
    shown = listed(map(str, faces), "or")
    return f"{terrain} · {shown} on the d6" if shown else f"{terrain} · not on the chart"


def rules(entry: AnyEntry) -> list[str]:
    """What the product does with it, as sentences."""
    match entry:
        case HouseGift():
            return [gift_terms(entry)]
        case HouseHerb():
            sentences = _herb(entry)
        case HouseCondition():
            sentences = [_as_condition(entry).effect]
        case HouseProfile():
            sentences = [notation.profile_text(entry.entries)]
        case HouseCategory():
            sentences = []
        case _:
            assert_never(entry)
    return [f"{each}." for each in sentences if each]


def _as_condition(entry: HouseCondition) -> Condition:
    return Condition(ConditionKind.CUSTOM, entry.minutes, house=entry)


def _herb(herb: HouseHerb) -> list[str]:
    prices = listed(map(str, herb.prices), "or")
    effects = "; ".join(map(applying.in_words, herb.effects))
    taken = listed(each.label for each in displaced_by(herb))
    return [
        effects and f"A dose: {effects}",
        f"It works for {notation.minutes_text(herb.minutes)}" if herb.minutes else "",
        "It is medicinal" if herb.medicinal else "",
        prices and f"A dose sells for {prices} in shells",
        taken and f"On those faces it is found in place of {taken}",
    ]


def displaced_by(herb: HouseHerb) -> list[AnyHerb]:
    return list(dict.fromkeys(found_in(herb.terrain, face) for face in herb.faces))

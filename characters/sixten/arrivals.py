"""What a PC from another campaign brings that this one's house rules do not have."""

from rules.sixten import arriving
from rules.sixten.conditions import HouseCondition
from rules.sixten.gift_wording import gift_terms
from rules.sixten.gifts import HouseGift
from rules.sixten.herbs import HouseHerb
from rules.sixten.house.applying import in_words
from rules.sixten.house.entry import HouseEntry
from rules.sixten.house.kinds import EntryKind
from rules.sixten.house.rulebook import Rulebook
from rules.sixten.sheet import Pc
from rules.sixten.skills import HouseCategory
from rules.wording import listed


def remarks(sheet: Pc, rulebook: Rulebook) -> list[str]:
    lines = [_brings(entry) for entry in arriving.foreign_entries(sheet, rulebook)]
    cap = rulebook.options.skill_cap
    if above := [f"{each.label} {rating}" for each, rating in sheet.skills.items() if rating > cap]:
        lines.append(f"Keeps {listed(above)}, above this campaign’s cap of {cap}.")
    return lines


def _brings(entry: HouseEntry) -> str:
    named = f"the {EntryKind.of(entry).noun} “{entry.name}”"
    parts = (f"Brings {named}, which is not in these house rules.", _terms(entry), entry.text)
    return " ".join(filter(None, parts))


def _terms(entry: HouseEntry) -> str:
    match entry:
        case HouseGift():
            return gift_terms(entry)
        case HouseCategory():
            return f"It is one of {entry.skill.label}."
        case HouseHerb() if entry.effects:
            return f"A dose: {'; '.join(map(in_words, entry.effects))}."
        case HouseCondition() if entry.scopes:
            rolls = listed(map(str, entry.scopes))
            return f"No {rolls} rolls." if entry.bans else f"{entry.dice.as_modifier} to {rolls}."
    return ""

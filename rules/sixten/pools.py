"""What a character rolls or pulls, with the source of every die."""

from collections.abc import Iterable

from rules.sixten.dice import MAX_D6, MAX_D10, Pool
from rules.sixten.moods import BANS, MODIFIERS
from rules.sixten.sheet import WEAPON_DICE, Flaw, Gmc, Modifier, Pc, Sheet
from rules.sixten.skills import Skill
from rules.state import State


class Itemised(State, frozen=True):
    base: Modifier
    modifiers: tuple[Modifier, ...] = ()
    banned: str = ""

    @property
    def total(self) -> Pool:
        if self.banned:
            return Pool()
        parts = [part.dice for part in (self.base, *self.modifiers)]
        return Pool(
            max(0, min(MAX_D6, sum(part.d6 for part in parts))),
            max(0, min(MAX_D10, sum(part.d10 for part in parts))),
        )


class Pulls(State, frozen=True):
    """A GMC's pool: only d10s count, one pull each, and a Flaw leaves at most one."""

    base: Modifier
    modifiers: tuple[Modifier, ...]
    flawed: bool

    @property
    def total(self) -> int:
        pulls = max(0, sum(part.dice.d10 for part in (self.base, *self.modifiers)))
        return min(pulls, 1) if self.flawed else pulls


def pool(sheet: Pc, skill: Skill, extra: Iterable[Modifier] = (), armed: bool = True) -> Itemised:
    rating, stat = sheet.skills[skill], sheet.stats[skill.stat]
    carried = [bonus.modifier for bonus in sheet.carried if bonus.skill is skill]
    return Itemised(
        Modifier(f"{skill.label} {rating}, {skill.stat.label} {stat}", Pool(rating, stat)),
        (*_standing(sheet, skill, armed), *carried, *extra),
        banned=f"No {skill.label} rolls while {sheet.mood.label}"
        if BANS.get(sheet.mood) is skill
        else "",
    )


def pulls(
    sheet: Gmc, skill: Skill, extra: Iterable[Modifier], armed: bool, in_situation: bool
) -> Pulls:
    trait = sheet.stats[skill.stat]
    return Pulls(
        Modifier(f"{skill.stat.trait} {trait}", Pool(d10=trait)),
        tuple(each for each in (*_standing(sheet, skill, armed), *extra) if each.dice.d10),
        flawed=Flaw(skill) in sheet.flaws or (in_situation and bool(sheet.situational_flaw)),
    )


def _standing(sheet: Sheet, skill: Skill, armed: bool) -> Iterable[Modifier]:
    if dice := MODIFIERS.get((sheet.mood, skill)):
        yield Modifier(sheet.mood.label, dice)
    if skill is Skill.BATTLE and armed and (dice := WEAPON_DICE.get(sheet.gear.weapon)):
        yield Modifier(sheet.gear.weapon_label, dice)

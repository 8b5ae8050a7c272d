"""What a character rolls or pulls, with the source of every die."""

from collections.abc import Iterable, Iterator, Sequence

from rules.sixten.conditions import Condition
from rules.sixten.dice import MAX_D6, MAX_D10, Pool
from rules.sixten.house.options import UNSET, Options
from rules.sixten.moods import BANS, MODIFIERS
from rules.sixten.sheet import WEAPON_DICE, Flaw, Gmc, Modifier, Pc, Sheet
from rules.sixten.skills import CategoryKind, RollSpec, Skill
from rules.state import State

# What Love, Hate or a memory is worth: below a rating of 4, and from there up.
TIER_DICE = {1: Pool(d6=1), 2: Pool(d10=1)}
ARMED_CATEGORIES = (CategoryKind.ARCHERY, CategoryKind.PUMMEL, CategoryKind.THROW)


class ItemisedPool(State, frozen=True):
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
    banned: str = ""

    @property
    def total(self) -> int:
        if self.banned:
            return 0
        pulls = max(0, sum(part.dice.d10 for part in (self.base, *self.modifiers)))
        return min(pulls, 1) if self.flawed else pulls


def pool(
    sheet: Pc,
    trial: RollSpec,
    extra: Iterable[Modifier] = (),
    armed: bool = True,
    options: Options = UNSET,
) -> ItemisedPool:
    """A stand-in gives the d6s. The d10s, and every modifier, stay those of the usual Skill."""
    skill = trial.rolled
    stat = trial.skill.stat
    rating = sheet.skills[skill]
    size = sheet.stats[stat]
    carried = [bonus.named for bonus in sheet.carried if bonus.fits(trial)]
    return ItemisedPool(
        Modifier(f"{skill.label} {rating}, {stat.label} {size}", Pool(rating, size)),
        (*_automatic_modifiers(sheet, trial, armed, options), *carried, *extra),
        ban(sheet, trial),
    )


def pulls(
    sheet: Gmc,
    trial: RollSpec,
    extra: Iterable[Modifier],
    armed: bool,
    in_situation: bool,
    options: Options = UNSET,
) -> Pulls:
    stat = trial.skill.stat
    flaws = {Flaw(trial.skill), Flaw(trial.skill, trial.field)}.intersection(sheet.flaws)
    modifiers = (*_automatic_modifiers(sheet, trial, armed, options), *extra)
    return Pulls(
        Modifier(f"{stat.trait} {sheet.stats[stat]}", Pool(d10=sheet.stats[stat])),
        () if options.strict_pulls else tuple(each for each in modifiers if each.dice.d10),
        flawed=bool(flaws or (in_situation and sheet.situational_flaw)),
        banned=ban(sheet, trial),
    )


def touching(sheet: Sheet, trial: RollSpec) -> list[Condition]:
    return [
        condition
        for condition in sheet.conditions
        if any(scope.covers(trial) for scope in condition.terms.scopes)
    ]


def _automatic_modifiers(
    sheet: Sheet, trial: RollSpec, armed: bool, options: Options
) -> Iterator[Modifier]:
    if trial.counts_as and (dice := MODIFIERS.get((sheet.mood, trial.counts_as))):
        yield Modifier(sheet.mood.label, dice)
    if things := list(_things(sheet, trial, armed, options)):
        yield max(things, key=lambda thing: (thing.dice.d10, thing.dice.d6))
    for condition in touching(sheet, trial):
        if condition.terms.dice != Pool():
            yield Modifier(condition.terms.name, condition.terms.dice, condition.secret)


def _things(sheet: Sheet, trial: RollSpec, armed: bool, options: Options) -> Iterator[Modifier]:
    """The weapon and the items that could serve the roll, of which only the best does."""
    with_weapon = trial.skill is Skill.BATTLE or (
        options.weapon_dice_for_all and trial.field in ARMED_CATEGORIES
    )
    if with_weapon and armed and sheet.gear.weapon in WEAPON_DICE:
        yield Modifier(sheet.gear.weapon_label, WEAPON_DICE[sheet.gear.weapon])
    if isinstance(sheet, Pc):
        for item in sheet.items:
            if item.scope and item.scope.covers(trial) and item.dice != Pool():
                yield Modifier(item.name, item.dice)


def usable(sheet: Sheet, trials: Sequence[RollSpec], rolled: Skill | None) -> Sequence[RollSpec]:
    """Of the ways to make one roll, those to choose from.

    A Skill that has been `rolled` stays, whatever has happened since. Otherwise the banned ways
    drop out, unless that leaves none: the ban is then the reason that there is no roll.
    """
    if len(trials) < 2:
        return trials
    trials = [each for each in trials if each.skill is rolled] or trials
    return [each for each in trials if not ban(sheet, each)] or trials


def best(sheet: Pc, trials: Sequence[RollSpec], rolled: Skill | None) -> RollSpec | None:
    """The usable one with the highest rating."""
    return max(
        usable(sheet, trials, rolled), key=lambda each: sheet.skills[each.skill], default=None
    )


def ban(sheet: Sheet, trial: RollSpec) -> str:
    if trial.counts_as and BANS.get(sheet.mood) is trial.counts_as:
        return f"No {trial.skill.label} rolls while {sheet.mood.label}"
    for condition in touching(sheet, trial):
        if condition.terms.bans:
            return f"{condition.terms.name}: {condition.effect}"
    return ""

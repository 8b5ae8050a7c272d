"""What each of a fighter's sets may do, and what it does unless the player says otherwise."""

from collections.abc import Callable, Sequence

from rules.errors import RuleError
from rules.sixten import assembly
from rules.sixten.assembly import Assembly, FaceValues
from rules.sixten.dice import Roll, Set
from rules.sixten.fight import movement, targeting
from rules.sixten.fight.approaches import is_trained
from rules.sixten.fight.state import Fight, Fighter
from rules.sixten.fight.uses import READ_AS_TASKS, USES, Act, Intent, Use
from rules.sixten.gifts import Gift
from rules.sixten.sheet import Pc, WeaponQuality
from rules.sixten.skills import RollSpec, Skill
from rules.sixten.tasks.base import TargetKind, hard_then_soon
from rules.sixten.tasks.catalog import TASKS

LONGER = tuple(range(1, 11))
FAR_THEN_LONG = FaceValues(tuple(100 * face for face in range(1, 7)), LONGER)


def uses_for(fighter: Fighter) -> list[Use]:
    trial = fighter.trial
    return [use for use in Use if _allows(fighter, trial, use)]


def may_use(fighter: Fighter, use: Use) -> bool:
    return _allows(fighter, fighter.trial, use)


def _allows(fighter: Fighter, trial: RollSpec | None, use: Use) -> bool:
    if trial is None or not _suits(fighter, use):
        return False
    if use in (Use.OTHER, Use.PASS):
        return True
    if use is fighter.approach.use and fighter.approach.key != "stamina":
        return True
    return any(_serves(fighter, trial, task) for task in USES[use].tasks)


def _serves(fighter: Fighter, trial: RollSpec, task: str) -> bool:
    """Athletics and Grace share a roll among their categories. Education does not."""
    if task == trial.task:
        return True
    ways = [way for way in TASKS[task].ways if way[0] is trial.skill]
    if not ways or trial.skill is Skill.EDUCATION:
        return False
    if trial.stand_in:
        return trial.stand_in in TASKS[task].stand_ins
    return any(is_trained(fighter.sheet, way) for way in ways)


def _suits(fighter: Fighter, use: Use) -> bool:
    """What the fighter's gear, Gifts and footing allow. Most uses need nothing of them."""
    sheet = fighter.sheet
    travel = fighter.stance.travel
    if use is Use.STEP:
        return not fighter.is_gmc  # a d6 does nothing for a GMC
    if use in (Use.DRAW, Use.BLUDGEON):
        return sheet.gear.weapon is not WeaponQuality.NONE
    if use is Use.PERSUADE:
        return fighter.approach.key != "resist"
    if use is Use.HISTRIONICS:
        gifted = isinstance(sheet, Pc) and Gift.HISTRIONICS in sheet.gifts
        return gifted and not fighter.stance.gift and _suits(fighter, Use.PERSUADE)
    if use is Use.RUN:
        return not (travel.swimming or travel.mount)
    if use is Use.RIDE:
        return bool(travel.mount)
    if use in (Use.SWIM, Use.BREATHE, Use.HANDLE):
        return travel.swimming
    if use is Use.STAMINA:
        return movement.stamina_is_due(fighter)
    if use in READ_AS_TASKS:
        return not fighter.is_gmc
    return True


def aim_of(fighter: Fighter, use: Use) -> TargetKind:
    return fighter.approach.aim if use is Use.TASK else USES[use].aim


def intend(
    fight: Fight, fighter: Fighter, dice: Set, use: Use, target: int | None, text: str = ""
) -> Intent:
    if dice.collides:
        if use is not Use.COLLIDE:
            raise RuleError(f"{dice} is a collision, and can be used for nothing else.")
        return Intent(dice, use)
    if not may_use(fighter, use):
        raise RuleError(f"{fighter.name} cannot use {dice} for {use.label}.")
    if aim_of(fighter, use) is TargetKind.NONE:
        return Intent(dice, use, text=text if use is Use.OTHER else "")
    if not (target or fighter.stance.target):
        raise RuleError(f"{fighter.name} has nobody to go for.")
    other = targeting.seen_by(fight, fighter, target or fighter.stance.target)
    if reason := targeting.why_not_target(fight, fighter, use, other):
        raise RuleError(f"{fighter.name} cannot go for {other.name}: {reason}.")
    knowingly = target is not None or other.stands or fighter.stance.insists
    insists = use.hostile and knowingly and not targeting.is_worth(fighter, use, other)
    return Intent(dice, use, other.id, insists=insists)


def insisting_as_before(before: Intent, intent: Intent) -> Intent:
    """Changing only a set's use is no decision to go for someone who is out."""
    if intent.use is not before.use and intent.target == before.target and not before.insists:
        return intent.but(insists=False)
    return intent


def _ranking(fighter: Fighter) -> Callable[[Set], tuple[int, ...]]:
    """How to tell the best set, where only one counts."""
    task = fighter.approach.task
    return task.best if task and task.best else hard_then_soon


def best_sets(fighter: Fighter, roll: Roll) -> Assembly:
    """The Hardest, unless the declared approach reads the dice otherwise."""
    task = fighter.approach.task
    if fighter.one_set:
        return assembly.best_single(roll, _ranking(fighter))
    if movement.stamina_is_due(fighter):
        return assembly.richest(roll, FaceValues(d10=LONGER))
    if fighter.approach.use is Use.RUN:
        return assembly.richest(roll, FAR_THEN_LONG)
    return assembly.richest(roll, task.worth if task else FaceValues())


def intents(
    fight: Fight, fighter: Fighter, sets: Sequence[Set], wishes: Sequence[Intent] = ()
) -> tuple[Intent, ...]:
    """A use for each set: the one wished for while it is legal, and else the default."""
    left = list(wishes)
    planned = []
    for default in _default_intents(fight, fighter, sets):
        wish = next((each for each in left if each.set == default.set), None)
        if wish:
            left.remove(wish)
        planned.append(wish if wish and _is_legal(fight, fighter, wish) else default)
    spent = [place for place, each in enumerate(planned) if each.use not in (Use.PASS, Use.COLLIDE)]
    if fighter.one_set and spent:
        rank = _ranking(fighter)
        return _passing_all_but(planned, max(spent, key=lambda place: rank(planned[place].set)))
    return tuple(planned)


def replan(
    fighter: Fighter, planned: Sequence[Intent], place: int, intent: Intent
) -> tuple[Intent, ...]:
    """Where only one set counts, it is the one that was last given a use."""
    changed = (*planned[:place], intent, *planned[place + 1 :])
    return (
        _passing_all_but(changed, place)
        if fighter.one_set and intent.use is not Use.PASS
        else changed
    )


def _passing_all_but(planned: Sequence[Intent], place: int) -> tuple[Intent, ...]:
    return tuple(
        each if index == place or each.set.collides else Intent(each.set, Use.PASS)
        for index, each in enumerate(planned)
    )


def _is_legal(fight: Fight, fighter: Fighter, intent: Intent) -> bool:
    try:
        intend(fight, fighter, intent.set, intent.use, intent.target)
    except RuleError:
        return False
    return True


def _default_intents(fight: Fight, fighter: Fighter, sets: Sequence[Set]) -> list[Intent]:
    """All as declared, after seeing to Stamina and getting a weapon that a later set can use."""
    if not sets:
        return []
    usual = _default_intent(fight, fighter)
    planned = [Intent(dice, Use.COLLIDE) if dice.collides else usual.but(set=dice) for dice in sets]
    places = surviving(fighter, sets)
    if not places:
        return planned
    first = places[0]
    last = places[-1]
    if movement.stamina_is_due(fighter):
        if may_use(fighter, Use.STAMINA):
            planned[last] = Intent(sets[last], Use.STAMINA)
        elif may_use(fighter, Use.BREATHE):
            planned[last] = Intent(sets[last], Use.BREATHE)
    elif usual.use is Use.ATTACK and fighter.could_draw and sets[first] != sets[last]:
        planned[first] = Intent(sets[first], Use.DRAW)
    return planned


def _default_intent(fight: Fight, fighter: Fighter) -> Intent:
    """What any one of the fighter's successes does, shown on a placeholder set."""
    dice = Set(1, 2)
    for use in (fighter.approach.use, Use.SWIM, Use.DODGE, Use.DEFEND):
        try:
            return intend(fight, fighter, dice, use, None)
        except RuleError:
            continue
    return Intent(dice, Use.PASS)


def surviving(fighter: Fighter, sets: Sequence[Set]) -> list[int]:
    """The places of the successes that pending cancels will leave, in the count's order."""
    places = [place for place, dice in enumerate(sets) if not dice.collides]
    return sorted(places, key=lambda place: sets[place].timing)[fighter.stance.cancels :]


def change_use(fight: Fight, act: Act, use: Use, target: int | None, text: str = "") -> Fight:
    """A set's use can change until it goes off."""
    if act not in fight.pending:
        raise RuleError(f"The count has passed {act.set}.")
    if act.use is Use.PACE:
        raise RuleError("That is no set.")
    if target is None and use.hostile:
        other = targeting.next_target(fight, act.but(use=use))
        target = other.id if other else None
    intent = intend(fight, fight[act.owner], act.set, use, target, text)
    return fight.with_act(on_the_count(intent, act.id, act.owner))


def on_the_count(intent: Intent, number: int, owner: int) -> Act:
    return Act(
        intent.set, intent.use, intent.target, intent.text, intent.insists, id=number, owner=owner
    )

"""What each of a fighter's sets may do, and what it does unless the player says otherwise."""

from collections.abc import Callable, Sequence

from rules.errors import RuleError
from rules.sixten import assembly
from rules.sixten.assembly import Assembly, FaceValues
from rules.sixten.dice import Roll, Set
from rules.sixten.fight import (
    allure,
    count_order,
    love_dice,
    movement,
    rationing,
    sharing,
    targeting,
    weapons,
)
from rules.sixten.fight.approaches import APPROACHES
from rules.sixten.fight.count_order import on_the_count
from rules.sixten.fight.state import Fight, Fighter
from rules.sixten.fight.uses import CLOSE, GET_WEAPON, MOVING, USES, Act, Intent, Use
from rules.sixten.gifts import Gift
from rules.sixten.sheet import Pc
from rules.sixten.skills import RollSpec
from rules.sixten.tasks.base import TargetKind, hard_then_soon
from rules.sixten.tasks.catalog import TASKS

LONGER = tuple(range(1, 11))
FAR_THEN_LONG = FaceValues(tuple(100 * face for face in range(1, 7)), LONGER)


def uses_for(fighter: Fighter) -> list[Use]:
    """Less the other tasks and categories that can share the roll, which `sharing` lists."""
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
    tasks = USES[use].tasks
    if use in GET_WEAPON and fighter.stance.travel.swimming:
        tasks = (*tasks, "swim")  # a swimmer's set can handle any object
    return any(sharing.serves(fighter, trial, TASKS[task]) for task in tasks)


def _suits(fighter: Fighter, use: Use) -> bool:
    """What the fighter's gear, Gifts and footing allow. Most uses need nothing of them."""
    sheet = fighter.sheet
    travel = fighter.stance.travel
    if use is Use.STEP:
        return not fighter.is_gmc  # a d6 does nothing for a GMC
    if use is Use.DRAW:
        return bool(weapons.of(fighter) or fighter.stance.spares)
    if use is Use.BLUDGEON:
        return weapons.of(fighter) is not None
    if use is Use.THROW:
        return weapons.throwable(fighter) > 0
    if use is Use.SHOOT:
        return not fighter.stance.bowless
    if use is Use.PERSUADE:
        return fighter.approach.key != "resist"
    if use is Use.HISTRIONICS:
        gifted = isinstance(sheet, Pc) and Gift.HISTRIONICS in sheet.gifts
        return gifted and not fighter.stance.gift and _suits(fighter, Use.PERSUADE)
    if use is Use.RUN:
        return travel.on_foot
    if use is Use.RIDE:
        return bool(travel.mount)
    if use in (Use.SWIM, Use.HOLD):
        return travel.swimming or travel.on_foot
    if use in (Use.BREATHE, Use.HANDLE):
        return travel.swimming
    if use is Use.LET_GO:
        return travel.swimming and fighter.armed
    if use is Use.STAMINA:
        return movement.stamina_is_due(fighter)
    return True


def aim_of(fighter: Fighter, use: Use, task: str = "") -> TargetKind:
    if use is not Use.TASK:
        return USES[use].aim
    return APPROACHES.get(task, fighter.approach).aim


def intend(
    fight: Fight,
    fighter: Fighter,
    dice: Set,
    use: Use,
    target: int | None,
    text: str = "",
    purpose: str = "",
) -> Intent:
    """`purpose` names one of the tasks or categories that `sharing` lists."""
    if dice.collides:
        if use is not Use.COLLIDE:
            raise RuleError(f"{dice} is a collision, and can be used for nothing else.")
        return Intent(dice, use)
    intent = _unaimed(fighter, dice, use, purpose)
    if targeting.hate_forbids(fight, fighter, use, purpose):
        raise RuleError("With the Hate die, sets go only against the hated or on dodging.")
    if aim_of(fighter, use, intent.task) is TargetKind.NONE:
        return intent.but(text=text) if use is Use.OTHER else intent
    named = target or targeting.usual_target(fight, fighter, use)
    if not named:
        raise RuleError(f"{fighter.name} has nobody to go for.")
    other = targeting.seen_by(fight, fighter, named, use)
    if reason := targeting.why_not_target(fight, fighter, use, other):
        raise RuleError(f"{fighter.name} cannot go for {other.name}: {reason}.")
    # No menu marks this, since it would name everyone who hates the speaker.
    if allure.is_lost_on(fight, fighter, use, other):
        raise RuleError(f"This roll has dice from allure, which is lost on {other.name}.")
    knowingly = target is not None or other.stands or fighter.stance.insists
    insists = use.hostile and knowingly and not targeting.is_worth(fighter, use, other)
    return intent.but(target=other.id, insists=insists)


def _unaimed(fighter: Fighter, dice: Set, use: Use, purpose: str) -> Intent:
    if not purpose:
        if not may_use(fighter, use):
            raise RuleError(f"{fighter.name} cannot use {dice} for {use.label}.")
        return Intent(dice, use)
    if use is Use.TASK and purpose in sharing.tasks(fighter):
        return Intent(dice, use, task=purpose)
    if use is Use.OTHER and (field := sharing.categories(fighter).get(purpose)):
        return Intent(dice, use, field=field)
    raise RuleError(f"{fighter.name} has no such category to share this roll with.")


def target_after(
    fight: Fight, fighter: Fighter, before: Intent, use: Use, target: int | None
) -> int | None:
    """A form sends the old target along with a new use, which that target may not suit."""
    other = fight.get(target)
    if other is None or use is before.use or target != before.target:
        return target
    if Use.PICK_UP in (use, before.use):
        return None if targeting.why_not_target(fight, fighter, use, other) else target
    return target if use.hostile and before.use.hostile else None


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
    """The hardest, unless the declared approach reads the dice otherwise."""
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
    wished = set()
    defaults = _default_intents(fight, fighter, sets)
    for place, default in enumerate(defaults):
        wish = next((each for each in left if each.set == default.set), None)
        if wish:
            left.remove(wish)
        granted = wish and _granted(fight, fighter, wish)
        if granted:
            wished.add(place)
        planned.append(granted or default)
    if love_dice.are_misspent(fight, fighter, planned):
        planned = defaults
    rank = _ranking(fighter)
    return rationing.rationed(
        fighter, planned, lambda place: (place in wished, *rank(planned[place].set))
    )


def replan(
    fighter: Fighter, planned: Sequence[Intent], place: int, intent: Intent
) -> tuple[Intent, ...]:
    """Where only so many sets count, the one that was last given a use is among them."""
    changed = (*planned[:place], intent, *planned[place + 1 :])
    return rationing.rationed(fighter, changed, lambda each: (each == place, changed[each].set.d6))


def _granted(fight: Fight, fighter: Fighter, wish: Intent) -> Intent | None:
    """The wish if it is legal, with its category as the sheet has that now."""
    try:
        made = intend(fight, fighter, wish.set, wish.use, wish.target, purpose=wish.purpose)
    except RuleError:
        return None
    return wish.but(field=made.field)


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
    if usual.use is Use.HOLD:
        for place in places[1:]:
            planned[place] = Intent(sets[place], Use.SWIM)
    elif usual.use is Use.THROW:
        # Nobody throws away the weapon in hand unasked while there are others to throw.
        hardest_first = sorted(places, key=lambda place: -sets[place].d6)
        for place in set(range(len(sets))) - set(hardest_first[: weapons.missiles(fighter) or 1]):
            if not sets[place].collides:
                planned[place] = planned[place].but(use=Use.HURL)
    if movement.stamina_is_due(fighter):
        if may_use(fighter, Use.STAMINA):
            planned[last] = Intent(sets[last], Use.STAMINA)
        elif may_use(fighter, Use.BREATHE):
            planned[last] = Intent(sets[last], Use.BREATHE)
    elif usual.use is Use.ATTACK and fighter.could_draw and sets[first] != sets[last]:
        draw = Intent(sets[first], Use.DRAW)
        planned[first] = _granted(fight, fighter, draw) or planned[first]
    return planned


def _default_intent(fight: Fight, fighter: Fighter) -> Intent:
    """What any one of the fighter's successes does, shown on a placeholder set."""
    dice = Set(1, 2)
    declared = fighter.approach.use
    trial = fighter.trial
    if declared is Use.OTHER and trial:
        return Intent(dice, declared, field=trial.field)
    instead = [Use.HURL] if declared is Use.THROW else []
    if fighter.stance.travel.swimming:
        instead.append(Use.SWIM)
    for use in (declared, *instead, Use.DODGE, Use.DEFEND):
        try:
            return intend(fight, fighter, dice, use, None)
        except RuleError:
            continue
    return Intent(dice, Use.PASS)


def surviving(fighter: Fighter, sets: Sequence[Set]) -> list[int]:
    """The places of the successes that pending cancels will leave, in the count's order."""
    places = [place for place, dice in enumerate(sets) if not dice.collides]
    return sorted(places, key=lambda place: sets[place].timing)[fighter.stance.cancels :]


def change_use(
    fight: Fight, act: Act, use: Use, target: int | None, text: str = "", purpose: str = ""
) -> Fight:
    """A set's use can change until it goes off."""
    if act not in fight.pending:
        raise RuleError(f"The count has passed {act.set}.")
    if act.use is Use.PACE:
        raise RuleError("That is no set.")
    if target is None and use.hostile:
        other = targeting.next_target(fight, act.but(use=use))
        target = other.id if other else None
    owner = fight[act.owner]
    intent = intend(fight, owner, act.set, use, target, text, purpose)
    if (intent.use, intent.task) != (act.use, act.task):
        rationing.check(fight, act, intent)
    fight = fight.with_act(on_the_count(intent, act.id, act.owner))
    if not (act.turned_from and use is Use.PASS):
        love_dice.check(fight, owner, [each for each in fight.acts or () if each.owner == owner.id])
    has_pace = any(each.owner == owner.id and each.use is Use.PACE for each in fight.pending)
    if use in MOVING and not has_pace:
        return count_order.with_more(fight, [(owner.id, Intent(CLOSE, Use.PACE))])
    return fight

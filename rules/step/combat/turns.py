"""What a fighter can do on a turn. Each action leaves its rolls pending."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil

from msgspec import UNSET

from rules.errors import RuleError
from rules.step import odds, size, steps, wounds
from rules.step.combat import order
from rules.step.combat.events import Acted, ActionKind, Aimed, AimTested, Loaded, Moved, Threatened
from rules.step.combat.situation import on_target, paired
from rules.step.combat.state import (
    Aim,
    Combatant,
    CombatSnapshot,
    PendingAction,
    RollPurpose,
)
from rules.step.dice import Throw
from rules.step.rows import by_name, look_up
from rules.step.steps import Step
from rules.step.tables import (
    AVERAGE,
    DODGE,
    RUNNING,
    StepModifier,
    Weapon,
    find,
)
from rules.step.tasks import StepTask

MAX_AIM = 3
RUN_BASE = 5
RUN_PER_MOVE = 2
TYPED_ACTIONS = {
    **dict.fromkeys(("aim", "aims", "aiming"), ActionKind.AIM),
    **dict.fromkeys(
        ("load", "loads", "loading", "reload", "reloads", "reloading"), ActionKind.LOAD
    ),
}


def _require_turn(fight: CombatSnapshot, who: int) -> Combatant:
    if fight.combat.pending:
        raise RuleError("Finish what is under way first.")
    coming = order.to_act(fight)
    if not coming or coming[0].id != who:
        raise RuleError("It is not their turn.")
    return fight[who]


def act(
    fight: CombatSnapshot, who: int, step: Step | None = None, actions: int = 1
) -> CombatSnapshot:
    """It breaks any aim that the fighter still holds."""
    if step and not step.dice:
        raise RuleError("That is Step 0, so it cannot be done this round.")
    return break_aim(order.spend(fight, who, actions), who)


def _act_on_turn(
    fight: CombatSnapshot, who: int, step: Step | None = None, actions: int = 1
) -> CombatSnapshot:
    _require_turn(fight, who)
    fight = fight.with_turn(who, only_defended=False)
    return act(fight.with_combat(declared=True), who, step, actions)


def break_aim(fight: CombatSnapshot, who: int) -> CombatSnapshot:
    if not fight.stance(who).aim:
        return fight
    return fight.with_stance(who, aim=None).told(AimTested(who, kept=False))


def finish(fight: CombatSnapshot, who: int) -> CombatSnapshot:
    """End the turn. The fighter can still defend."""
    return fight.with_combat(declared=True).with_turn(who, done=True)


def end_turn(fight: CombatSnapshot, who: int) -> CombatSnapshot:
    return finish(fight, _require_turn(fight, who).id)


def in_hand(fight: CombatSnapshot, fighter: Combatant, name: str = "") -> Weapon:
    """The weapon named, or else the one used last, or the fighter's first."""
    arms = fighter.sheet.arms(fight.tables)
    named = by_name(arms, name) or look_up(arms, name)
    return named or look_up(arms, fight.stance(fighter.id).weapon) or arms[0]


def offered_weapon(fight: CombatSnapshot, fighter: Combatant, name: str = "") -> Weapon:
    """A PC starts on the best. A GMC starts on the first, since the GM has put them in order."""
    if name or fighter.sheet.is_gmc or fight.stance(fighter.id).weapon:
        return in_hand(fight, fighter, name)
    return best_weapon(fight, fighter)


def best_weapon(fight: CombatSnapshot, fighter: Combatant) -> Weapon:
    """By its chance to hit times its damage, whoever the target. Of equals, the first listed."""
    sheet = fighter.sheet
    tables = fight.tables

    def worth(weapon: Weapon) -> Fraction:
        to_hit = steps.step_for(sheet, tables, weapon.style.skill)
        chance = odds.chance(to_hit.dice, tables.difficulty(AVERAGE))
        return chance * steps.damage(sheet, tables, weapon).number

    return max(sheet.arms(tables), key=worth)


def intended(fight: CombatSnapshot, fighter: Combatant) -> ActionKind | None:
    """What was declared, unless that was a loading and there is nothing to load."""
    declaration = fight.turn(fighter.id).declaration
    if declaration is None:
        return None
    deed = declaration.deed
    if deed is ActionKind.OTHER:
        deed = next(_actions_named(declaration.text), deed)
    return None if deed is ActionKind.LOAD and not to_load(fight, fighter) else deed


def _actions_named(text: str) -> Iterator[ActionKind]:
    """In the first two words, as in "aim at the chief", "take aim" or "I reload"."""
    words = re.findall(r"\w+", text.casefold())[:2]
    return (TYPED_ACTIONS[word] for word in words if word in TYPED_ACTIONS)


def _target_and_weapon(
    fight: CombatSnapshot, who: int, target: int, weapon: str
) -> tuple[Combatant, Weapon]:
    if target not in [each.id for each in order.targets(fight, fight[who])]:
        raise RuleError("They cannot be a target now.", "target")
    if weapon and not find(fight[who].sheet.arms(fight.tables), weapon):
        raise RuleError(f"They have no {weapon[:40]}.", "weapon")
    return fight[target], in_hand(fight, fight[who], weapon)


def _rounds_aimed(fight: CombatSnapshot, who: int, target: int, weapon: Weapon) -> int:
    held = fight.stance(who).aim
    return held.rounds if held and held.target == target and held.is_with(weapon) else 0


def attack_step(
    fight: CombatSnapshot,
    fighter: Combatant,
    target: Combatant,
    weapon: Weapon,
    modifiers: Sequence[StepModifier] = (),
) -> Step:
    distinct = dict.fromkeys([*modifiers, *on_target(fight, target.id, weapon)])
    pairing = paired(fight, fighter)
    return steps.step_for(
        fighter.sheet,
        fight.tables,
        pairing.skill.name if pairing.skill else weapon.style.skill,
        order.haste(fight, fighter),
        ("Aim", _rounds_aimed(fight, fighter.id, target.id, weapon)),
        ("Size", size.to_hit(fighter.sheet.size, target.sheet.size)),
        *((each.name, each.steps) for each in distinct),
        attribute=pairing.attribute,
    )


def harder_by(
    fight: CombatSnapshot,
    target: int,
    modifiers: Sequence[StepModifier],
    weapon: Weapon | None = None,
) -> int:
    """One that is on the target already does not count twice."""
    return sum(each.difficulty for each in {*modifiers} - {*on_target(fight, target, weapon)})


def is_unloaded(fight: CombatSnapshot, who: int, weapon: Weapon) -> bool:
    return weapon.loads and weapon.key in map(str.casefold, fight.stance(who).unloaded)


def to_load(fight: CombatSnapshot, fighter: Combatant) -> Weapon | None:
    """The weapon in hand if it is unloaded, or else any that is."""
    arms = (in_hand(fight, fighter), *fighter.sheet.arms(fight.tables))
    return next((each for each in arms if is_unloaded(fight, fighter.id, each)), None)


def attack(
    fight: CombatSnapshot,
    who: int,
    target: int,
    weapon: str = "",
    modifiers: Sequence[StepModifier] = (),
) -> CombatSnapshot:
    fighter = _require_turn(fight, who)
    foe, used = _target_and_weapon(fight, who, target, weapon)
    if is_unloaded(fight, who, used):
        raise RuleError(f"The {used.name.lower()} has to be loaded first.")
    step = attack_step(fight, fighter, foe, used, modifiers)
    if _rounds_aimed(fight, who, target, used):
        fight = fight.with_stance(who, aim=None)
    unloaded = fight.stance(who).unloaded
    if used.loads:
        unloaded = (*unloaded, used.key)
    if not paired(fight, fighter).lasting:
        fight = fight.with_stance(who, pairing=UNSET)
    fight = _act_on_turn(fight, who, step).with_stance(
        who, target=target, weapon=used.key, unloaded=unloaded
    )
    blow = PendingAction(
        RollPurpose.CHOICE, who, step, target, used, harder_by(fight, target, modifiers, used)
    )
    return fight.told(Threatened(who, target, used.name)).pushed(blow)


def aim(fight: CombatSnapshot, who: int, target: int, weapon: str = "") -> CombatSnapshot:
    """It ends the fighter's turn, so there is only ever one in a round."""
    _require_turn(fight, who)
    _, used = _target_and_weapon(fight, who, target, weapon)
    if rounds := _rounds_aimed(fight, who, target, used):
        fight = fight.with_stance(who, aim=None)
    held = Aim(target, used.style, min(MAX_AIM, rounds + 1), used.key)
    fight = _act_on_turn(fight, who).with_stance(who, aim=held, target=target, weapon=used.key)
    return finish(fight, who).told(Aimed(who, target, held.rounds))


def load(fight: CombatSnapshot, who: int, weapon: str = "") -> CombatSnapshot:
    used = in_hand(fight, fight[who], weapon)
    if not is_unloaded(fight, who, used):
        raise RuleError(f"The {used.name.lower()} needs no loading.")
    unloaded = tuple(key for key in fight.stance(who).unloaded if key.casefold() != used.key)
    if intended(fight, _require_turn(fight, who)) is ActionKind.LOAD:
        fight = fight.with_combat(declared=True).with_turn(who, declaration=None)
    return (
        _act_on_turn(fight, who)
        .with_stance(who, unloaded=unloaded, weapon=used.key)
        .told(Loaded(who, used.name))
    )


def dodge_step(fight: CombatSnapshot, fighter: Combatant) -> Step:
    return steps.step_for(fighter.sheet, fight.tables, DODGE, order.haste(fight, fighter))


def dodge(fight: CombatSnapshot, who: int) -> CombatSnapshot:
    step = dodge_step(fight, fight[who])
    return _act_on_turn(fight, who, step).pushed(PendingAction(RollPurpose.DODGE, who, step))


def run_task(moves: int, modifiers: Sequence[StepModifier] = ()) -> StepTask:
    """Each Move beyond the first is one more action, and 2 harder."""
    further = StepModifier("Further Moves", steps=1 - moves)
    return StepTask(
        trait=RUNNING,
        difficulty=RUN_BASE + RUN_PER_MOVE * (moves - 1),
        modifiers=(further, *modifiers),
    )


def why_no_move(fight: CombatSnapshot, fighter: Combatant, moves: int) -> str:
    if fight.stance(fighter.id).moved == fight.combat.round:
        return "They have moved this round"
    return order.why_no_action(fight, fighter, moves)


def move(
    fight: CombatSnapshot, who: int, yards: int, modifiers: Sequence[StepModifier] = ()
) -> CombatSnapshot:
    fighter = _require_turn(fight, who)
    usual = wounds.move(fighter.sheet, fight.tables)
    moves = ceil(yards / usual)
    if reason := why_no_move(fight, fighter, moves):
        raise RuleError(f"{reason}.", "yards")
    fight = fight.with_stance(who, moved=fight.combat.round, slowly=yards < usual)
    if moves == 1:
        return _act_on_turn(fight, who).told(Moved(who, yards))
    task = run_task(moves, modifiers)
    step = task.step(fighter.sheet, fight.tables, order.haste(fight, fighter))
    return _act_on_turn(fight, who, step, moves).pushed(
        PendingAction(RollPurpose.RUNNING, who, step, task=task, yards=yards)
    )


def with_run(fight: CombatSnapshot, run: PendingAction, throw: Throw) -> CombatSnapshot:
    assert run.task
    usual = wounds.move(fight[run.actor].sheet, fight.tables)
    if throw.botch:
        fight = fight.with_turn(run.actor, fallen=True).with_stance(run.actor, moved=None)
        yards = 0
    elif not run.task.passed(throw):
        yards = usual
    else:
        yards = run.yards
        if throw.critical:
            fight = fight.pushed(PendingAction(RollPurpose.FURTHER, run.actor, yards=usual))
    return fight.told(Moved(run.actor, yards, throw, run.task.against or 0, further=False))


def run_on(fight: CombatSnapshot, further: bool) -> CombatSnapshot:
    """A critical run's one more Move, which costs no action, is taken or left."""
    offer = fight.combat.pending[0]
    fight = fight.popped()
    return fight.told(Moved(offer.actor, offer.yards, further=True)) if further else fight


def attempt(
    fight: CombatSnapshot, who: int, text: str, task: StepTask | None = None
) -> CombatSnapshot:
    """Anything else, such as drawing a blade or casting a spell, with or without a roll."""
    if task is None:
        if not text:
            raise RuleError("Say what they do, or choose a Skill to roll.", "text")
        return _act_on_turn(fight, who).told(Acted(who, text))
    step = task.step(fight[who].sheet, fight.tables, order.haste(fight, fight[who]))
    return _act_on_turn(fight, who, step).pushed(
        PendingAction(RollPurpose.TASK, who, step, task=task.but(note=text))
    )

"""Playing a combat many times over, with the engine that the table uses."""

from collections.abc import Sequence
from random import Random

from rules.errors import RuleError
from rules.forecast import CHAIN, MAX_ROUNDS, AbilityUses, Tally, counts_after
from rules.sides import Side
from rules.state import LabelledEnum, State
from rules.step import ability_moments, forecast_abilities, passing_time, wounds
from rules.step.combat import blows, flow, order, rounds, turns
from rules.step.combat.events import Defence
from rules.step.combat.rounds import Ambush
from rules.step.combat.state import (
    Combat,
    Combatant,
    CombatSnapshot,
    Grouping,
    PendingAction,
    Settings,
)
from rules.step.sheet import Fate, StepSheet
from rules.step.tables import Tables

ALL_OUT_ATTACKS = 2


class StepTactic(LabelledEnum):
    SPREAD = "spread"
    FOCUS = "focus"
    ALL_OUT = "all_out"

    @property
    def label(self) -> str:
        return TACTICS[self][0]

    @property
    def text(self) -> str:
        return TACTICS[self][1]


TACTICS = {
    StepTactic.SPREAD: (
        "Spread out",
        "each takes a foe, attacks once a turn, and Parries or Blocks when that can help",
    ),
    StepTactic.FOCUS: (
        "Gang up",
        "all attack the most wounded foe once a turn, and Parry or Block when that can help",
    ),
    StepTactic.ALL_OUT: ("All out", "each takes a foe, attacks twice a turn, and never defends"),
}


class Setup(State, frozen=True):
    fight: CombatSnapshot
    party: StepTactic = StepTactic.SPREAD
    others: StepTactic = StepTactic.SPREAD
    ambush: Ambush | None = None

    def tactic(self, fighter: Combatant) -> StepTactic:
        return self.party if fighter.side is Side.PARTY else self.others


def as_foreseen(sheet: StepSheet, coming: bool, rested: bool) -> StepSheet:
    """As at the start of a scene that is still `coming`."""
    if coming:
        sheet = passing_time.on_entering(sheet)
    return wounds.at_level(sheet, 0) if rested else sheet


def setup(
    cast: Sequence[Combatant],
    tables: Tables,
    party: StepTactic = StepTactic.SPREAD,
    others: StepTactic = StepTactic.SPREAD,
    ambush: Ambush | None = None,
    grouping: Grouping = Grouping.GROUP,
) -> Setup:
    """Everyone is in the open, and no dice are real."""
    fighters = tuple(each.but(hidden=False, real_dice=False) for each in cast)
    fight = CombatSnapshot(Combat(Settings(grouping, declaring=False)), tables, fighters)
    if _is_settled(fight):
        raise RuleError(
            "A forecast needs someone in the party and someone against it, both able to go on."
        )
    for each in fighters:
        fight = fight.with_stance(each.id, weapon=turns.best_weapon(fight, each).key)
    return Setup(fight, party, others, ambush)


def one_more(setup: Setup, tally: Tally) -> Tally:
    """Run n always has the same dice, so a forecast repeats, and two can be compared."""
    fight = play_out(setup, Random(tally.runs))
    pcs = [each for each in fight.fighters if not each.is_gmc]
    dead = {each.id: each.sheet.fate is Fate.DEAD for each in pcs}
    return tally.but(deaths=counts_after(tally.deaths, dead)).counting(
        rounds=min(rounds.fought(fight), MAX_ROUNDS),
        is_won=_sides_standing(fight) == {Side.PARTY},
        is_settled=_is_settled(fight),
        fallen={each.id: each.sheet.helpless for each in pcs},
    )


def _sides_standing(fight: CombatSnapshot) -> set[Side]:
    return {each.side for each in fight.fighters if not each.sheet.helpless}


def _is_settled(fight: CombatSnapshot) -> bool:
    return fight.decided or Side.PARTY not in _sides_standing(fight)


def play_out(setup: Setup, dice: Random) -> CombatSnapshot:
    uses = AbilityUses()
    fight = rounds.begin(setup.fight, setup.ambush)
    while True:
        fight = _rolled(setup, fight, uses, dice)
        if _is_settled(fight) or fight.combat.round > MAX_ROUNDS:
            return fight
        if coming := order.to_act(fight):
            fight = _after_an_action(setup, fight, coming[0], dice)


def _rolled(setup: Setup, fight: CombatSnapshot, uses: AbilityUses, dice: Random) -> CombatSnapshot:
    """With all that is under way rolled, and the abilities that it calls for applied."""
    for _ in range(CHAIN):
        fight = _advanced(setup, fight, dice)
        cues = ability_moments.in_events(fight)
        fight = fight.but(events=())
        if not cues:
            return fight
        fight = forecast_abilities.applied(fight, cues, uses, dice)
    return _advanced(setup, fight, dice).but(events=())


def _advanced(setup: Setup, fight: CombatSnapshot, dice: Random) -> CombatSnapshot:
    while blow := flow.choice(fight := flow.advance(fight, lambda who: dice)):
        fight = blows.defend(fight, _defence(setup, fight, blow))
    return fight


def _defence(setup: Setup, fight: CombatSnapshot, blow: PendingAction) -> Defence:
    if setup.tactic(fight[blow.roller]) is StepTactic.ALL_OUT:
        return Defence.NONE
    return blows.best_guard(blows.options(fight, blow))


def _after_an_action(
    setup: Setup, fight: CombatSnapshot, fighter: Combatant, dice: Random
) -> CombatSnapshot:
    """A weapon that needs it is loaded first, which leaves the shot a Step worse."""
    who = fighter.id
    tactic = setup.tactic(fighter)
    weapon = turns.in_hand(fight, fighter)
    if turns.is_unloaded(fight, who, weapon):
        return turns.load(fight, who)
    foe = _target(fight, fighter, tactic, dice)
    if not turns.attack_step(fight, fighter, foe, weapon).dice:
        return turns.finish(fight, who)
    fight = turns.attack(fight, who, foe.id)
    goes_on = tactic is StepTactic.ALL_OUT and fight.turn(who).actions < ALL_OUT_ATTACKS
    return fight if goes_on else turns.finish(fight, who)


def _target(
    fight: CombatSnapshot, fighter: Combatant, tactic: StepTactic, dice: Random
) -> Combatant:
    """Chance settles a tie, or the last in the cast would never be attacked."""
    foes = [each for each in fight.fighters if order.is_foe(fighter, each)]
    dice.shuffle(foes)
    if tactic is StepTactic.FOCUS:
        return max(foes, key=lambda foe: foe.sheet.wounds)
    friends = (each for each in fight.fighters if each.side is fighter.side)
    taken = [fight.stance(each.id).target for each in friends if not each.sheet.helpless]
    last = fight.stance(fighter.id).target
    return min(foes, key=lambda foe: (foe.id != last, taken.count(foe.id)))

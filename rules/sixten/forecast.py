"""Playing an encounter many times over, with the engine that the table uses."""

from collections.abc import Collection, Iterator, Sequence
from random import Random
from typing import Self, assert_never

from rules import forecast
from rules.abilities import abilities_of
from rules.errors import RuleError
from rules.forecast import MAX_ROUNDS, AbilityUses
from rules.sides import Side
from rules.sixten import ability_moments, assembly, forecast_abilities, gift_use, scene
from rules.sixten.assembly import Assembly
from rules.sixten.dice import Roll, Set
from rules.sixten.effects import EffectTarget, Restore
from rules.sixten.fight import counting, declaring, gift_effects, planning, rounds
from rules.sixten.fight.state import Conflict, Fight, Fighter
from rules.sixten.fight.uses import Intent, Use
from rules.sixten.house.options import UNSET, CollisionPrice, Options
from rules.sixten.profiles import LENGTH, AnyProfile, Profile
from rules.sixten.scene import Plan
from rules.sixten.thresholds import Threshold
from rules.state import LabelledEnum, State


class Tactic(LabelledEnum):
    SPREAD = "spread"
    FOCUS = "focus"
    CAREFUL = "careful"

    @property
    def label(self) -> str:
        return TACTICS[self][0]

    @property
    def text(self) -> str:
        return TACTICS[self][1]


TACTICS = {
    Tactic.SPREAD: (
        "Spread out",
        "each takes a foe, the hated first, and attacks with every set, as the defaults do",
    ),
    Tactic.FOCUS: ("Gang up", "all attack the weakest foe with every set, round by round"),
    Tactic.CAREFUL: (
        "Careful",
        "they spread out, and whoever has two sets or more defends with the first",
    ),
}


class Setup(State, frozen=True):
    fight: Fight
    party: Tactic = Tactic.SPREAD
    others: Tactic = Tactic.SPREAD
    profiles: tuple[AnyProfile, ...] = tuple(Profile)  # for a GMC who has none yet
    unplaced: tuple[int, ...] = ()  # the GMCs whose place in a profile is yet to be drawn

    def tactic(self, fighter: Fighter) -> Tactic:
        return self.party if fighter.side is Side.PARTY else self.others


class Tally(forecast.Tally, frozen=True):
    frights: int = 0  # the fights whose first round cost some PC half of what they had

    def plus(self, fight: Fight, number: int) -> Self:
        return self.counting(
            rounds=number,
            is_won=fight.contenders == {Side.PARTY},
            is_settled=_is_settled(fight),
            fallen={each.id: fight.is_beaten(each) for each in fight.cast if not each.is_gmc},
        )


def as_foreseen(
    fighter: Fighter, plan: Plan, coming: bool, rested: bool, options: Options = UNSET
) -> Fighter:
    """The fighter in the open, and as at the start of a scene that is still `coming`."""
    sheet = fighter.sheet
    visit = fighter.visit
    if coming:
        sheet, visit, _ = scene.enter(sheet, plan, options)
        if plan.mood and not visit.forced:
            sheet = sheet.but(mood=plan.mood)
    if rested:
        sheet = EffectTarget(sheet).after(*map(Restore, Threshold)).sheet
    return fighter.but(sheet=sheet, visit=visit, present=True, hidden=False, masked=False)


def setup(
    cast: Sequence[Fighter],
    conflict: Conflict,
    party: Tactic,
    others: Tactic,
    options: Options = UNSET,
    profiles: Sequence[AnyProfile] = tuple(Profile),
    coming: Collection[int] = (),
) -> Setup:
    """`coming` are those yet to enter the scene. With no GM to ask, a collision costs 3."""
    if options.collision_price is CollisionPrice.ASK:
        options = options.but(collision_price=CollisionPrice.THREE)
    fight = Fight(tuple(cast), conflict=conflict, sided=True, options=options)
    if Side.PARTY not in fight.contenders or fight.decided:
        raise RuleError(
            "A forecast needs someone in the party and someone against it, both able to go on."
        )
    unplaced = (each.id for each in cast if each.is_gmc and each.id in coming)
    return Setup(
        fight, party, others, tuple(profiles), tuple(unplaced) if options.random_place else ()
    )


def one_more(setup: Setup, tally: Tally, dice: Random | None = None) -> Tally:
    """With no `dice`, run n always has the same, so a forecast repeats, and two can be compared."""
    fights = list(rounds_of(setup, dice or Random(tally.runs)))
    if _is_a_fright(setup.fight, fights[0]):
        tally = tally.but(frights=tally.frights + 1)
    return tally.plus(fights[-1], len(fights))


def _is_a_fright(before: Fight, after: Fight) -> bool:
    threshold = before.conflict.threshold
    for pc in before.standing:
        had = pc.sheet.thresholds[threshold].now
        if had and not pc.is_gmc and 2 * after[pc.id].sheet.thresholds[threshold].now <= had:
            return True
    return False


def _is_settled(fight: Fight) -> bool:
    return fight.decided or Side.PARTY not in fight.contenders


def play_out(setup: Setup, dice: Random) -> tuple[Fight, int]:
    """To its end, and in how many rounds."""
    fights = list(rounds_of(setup, dice))
    return fights[-1], len(fights)


def rounds_of(setup: Setup, dice: Random) -> Iterator[Fight]:
    """The fight as each round leaves it. Collisions take their usual price."""
    fight = _with_profiles(setup, dice)
    uses = AbilityUses()
    for _ in range(MAX_ROUNDS):
        fight = declaring.with_defaults(fight)
        if cues := ability_moments.at_round_start(fight):
            fight = declaring.with_defaults(forecast_abilities.applied(fight, cues, uses, dice))
        if not _is_settled(fight):
            fight = _counted(_with_sets_shown(setup, fight, uses, dice), uses, dice)
        yield fight
        if _is_settled(fight):
            return
        fight = rounds.next_round(fight)


def _counted(fight: Fight, uses: AbilityUses, dice: Random) -> Fight:
    """An ability is applied straight after the beat that calls for it."""
    has_abilities = any(abilities_of(each.sheet) for each in fight.cast)
    while not (fight.over or _is_settled(fight)):
        fight = counting.count_on(fight, {}, to_the_end=not has_abilities, asking=False)
        cues = ability_moments.in_beats(fight, fight.beats[-1:])
        fight = forecast_abilities.applied(fight, cues, uses, dice)
    return fight


def _with_profiles(setup: Setup, dice: Random) -> Fight:
    """Whoever has no profile yet gets one that nobody else has, while those last."""
    fight = setup.fight
    changed = {}
    held = {each.profile.value for each in fight.cast if each.profile}
    for fighter in fight.cast:
        if fighter.is_gmc and not fighter.profile:
            unused = [each for each in setup.profiles if each.value not in held]
            profile = dice.choice(unused or setup.profiles)
            fighter = fighter.but(profile=profile)
            held.add(profile.value)
        if fighter.id in setup.unplaced:
            fighter = fighter.but(visit=fighter.visit.but(place=dice.randrange(LENGTH)))
        changed[fighter.id] = fighter
    return fight.with_fighters(changed)


def _with_sets_shown(setup: Setup, fight: Fight, uses: AbilityUses, dice: Random) -> Fight:
    """The PCs roll first, since a Gift that they earn can change what a GMC pulls."""
    changed = {}
    intents = {}
    for fighter in fight.standing:
        if setup.tactic(fighter) is Tactic.FOCUS:
            fighter = _targeting_the_weakest(fight, fighter)
        if not fighter.is_gmc:
            fighter, built = _rolled(fight, fighter, dice)
            collisions = (Intent(each, Use.COLLIDE) for each in built.leftover)
            intents[fighter.id] = (*_planned(setup, fight, fighter, built.sets), *collisions)
        changed[fighter.id] = fighter
    fight = fight.with_fighters(changed)
    for who, own in intents.items():
        fight = _with_earned_gift(fight, fight[who], own, uses, dice)
    for fighter in fight.standing:
        if fighter.is_gmc:
            sets = tuple(filter(None, declaring.coming_entries(fight, fighter)))
            intents[fighter.id] = _planned(setup, fight, fighter, sets)
    return rounds.show_sets(fight, intents)


def _rolled(fight: Fight, pc: Fighter, dice: Random) -> tuple[Fighter, Assembly]:
    if pc.could_draw:  # the Hate die would leave no set for Get Weapon
        pc = pc.with_stance(declines_hate=True)
    pool = declaring.pool(fight, pc).total
    if not pool.rollable:
        return pc, assembly.hardest(Roll())
    roll = Roll().extended(pool, dice).first(pool)
    return declaring.after_roll(fight, pc), assembly.hardest(roll)


def _planned(
    setup: Setup, fight: Fight, fighter: Fighter, sets: tuple[Set, ...]
) -> tuple[Intent, ...]:
    wishes = _preferred_intents(setup.tactic(fighter), fight, fighter, sets)
    return planning.intents(fight, fighter, sets, wishes)


def _with_earned_gift(
    fight: Fight, pc: Fighter, intents: Sequence[Intent], uses: AbilityUses, dice: Random
) -> Fight:
    """The first that costs nothing, as at the table for a player who has not said."""
    sets = [each.set for each in intents]
    kept = [each for each in sets if each not in rounds.forfeited(fight, sets)]
    earned = declaring.earned_gifts(pc, kept, planned=intents)
    gift = next(filter(gift_use.is_free, earned), None)
    if gift is None or not pc.stands:
        return fight
    for after, _ in gift_effects.use(fight, pc, gift, dice):
        by = None if after.id == pc.id else pc.id
        cues = ability_moments.of_change(after.id, fight[after.id].sheet, after.sheet, by)
        fight = forecast_abilities.applied(fight.with_fighter(after), cues, uses, dice)
    return fight


def _targeting_the_weakest(fight: Fight, fighter: Fighter) -> Fighter:
    threshold = fight.conflict.threshold
    foes = [foe for foe in fight.foes(fighter) if not fight.is_beaten(foe)]
    weakest = min(
        foes,
        key=lambda foe: (fighter.spares(foe), foe.sheet.thresholds[threshold].now),
        default=None,
    )
    return fighter.with_stance(target=weakest.id) if weakest else fighter


def _preferred_intents(
    tactic: Tactic, fight: Fight, fighter: Fighter, sets: tuple[Set, ...]
) -> list[Intent]:
    match tactic:
        case Tactic.SPREAD | Tactic.FOCUS:
            return []
        case Tactic.CAREFUL:
            if len(sets) < 2 or fighter.could_draw:
                return []
            use = Use.DODGE if fight.conflict is Conflict.BATTLE else Use.DEFEND
            return [Intent(min(sets, key=lambda dice: dice.timing), use)]
        case _:
            assert_never(tactic)

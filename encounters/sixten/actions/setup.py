"""What kind of conflict an encounter is, and the GM's corrections to it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from campaigns.errors import Stale
from campaigns.history.transaction import CampaignTransaction, write
from campaigns.models import Seat
from characters.abilities import remind
from characters.sixten.rulebook import options_of
from encounters.actions import Lineup, open_encounter
from encounters.models import Encounter
from encounters.outcomes import Outcome, last_side_standing
from encounters.sixten import events
from encounters.sixten.models import Round
from encounters.sixten.round_store import RoundStore
from encounters.sixten.stored import RoundState
from rules.errors import RuleError
from rules.sixten import ability_moments
from rules.sixten.dice import Set
from rules.sixten.fight import movement, overrides, rounds
from rules.sixten.fight.overrides import FighterCounter, Footing
from rules.sixten.fight.state import Chase, Conflict, Fight, Fighter
from scenes.models import Scene


@dataclass(frozen=True)
class EncounterSetup:
    conflict: Conflict = Conflict.BATTLE
    chase: Chase | None = None
    quarry_on: Footing | None = None
    pursuers_on: Footing | None = None

    def of(self, fight: Fight) -> Fight:
        fight = rounds.recast(fight, self.conflict, self.chase)
        for fighter in fight.cast:
            footing = self.quarry_on if movement.is_quarry(fight, fighter) else self.pursuers_on
            if footing:
                fight = fight.with_fighter(overrides.with_footing(fighter, footing))
        return fight


def open_with(transaction: CampaignTransaction, first: Round, setting: EncounterSetup) -> None:
    store = RoundStore(first, options=options_of(transaction.campaign))
    store.save(transaction, setting.of(rounds.begin(store.stored)))
    remind(transaction, ability_moments.at_round_start(store.stored))


def change_conflict(seat: Seat, named: Round, setting: EncounterSetup) -> None:
    with write(seat) as transaction:
        store = RoundStore.open(transaction, named)
        if store.round.count.conflict is setting.conflict and not setting.chase:
            raise Stale("It is that already.")
        store.save(transaction, setting.of(store.stored))
        transaction.log(events.ConflictChanged(setting.conflict, store.round.encounter.scene_id))


def set_gap(seat: Seat, named: Round, feet: int) -> None:
    with write(seat) as transaction:
        store = RoundStore.open(transaction, named)
        if movement.gap(store.stored) != feet:
            store.save(transaction, movement.with_gap(store.stored, feet))
            transaction.log(events.GapSet(feet))


def obscure(seat: Seat, named: Round, on: bool) -> None:
    """Forest or rain, which shortens a bow's reach."""
    with write(seat) as transaction:
        store = RoundStore.open(transaction, named)
        fight = store.stored
        if fight.chase is None:
            raise Stale("The chase is over.")
        if fight.chase.obscured != on:
            store.save(transaction, fight.but(chase=fight.chase.but(obscured=on)))
            transaction.log(events.Obscured(on))


def set_tongue(seat: Seat, named: Round, tongue: str) -> None:
    with write(seat) as transaction:
        store = RoundStore.open(transaction, named)
        if store.stored.tongue != tongue:
            store.save(transaction, store.stored.but(tongue=tongue))
            transaction.log(events.TongueSet(tongue))


def _override(
    seat: Seat, named: Round, character: int, change: Callable[[Fighter], Fighter], what: str
) -> None:
    with write(seat) as transaction:
        store = RoundStore.open(transaction, named)
        fight = store.stored
        fighter = change(fight[character])
        if fighter != fight[character]:
            store.save(transaction, fight.with_fighter(fighter))
            transaction.log(events.Overridden(character, what), secret=fighter.is_gmc)


def set_footing(seat: Seat, named: Round, character: int, footing: Footing) -> None:
    change = partial(overrides.with_footing, footing=footing)
    _override(seat, named, character, change, footing.label)


def correct_stance(
    seat: Seat, named: Round, character: int, figure: FighterCounter, value: int
) -> None:
    change = partial(overrides.with_figure, figure=figure, value=value)
    _override(seat, named, character, change, f"{figure.label}: {value}")


def correct_set(seat: Seat, named: Round, character: int, act_id: int, dice: Set) -> None:
    with write(seat) as transaction:
        store = RoundStore.open(transaction, named)
        act = store.act(act_id)
        if act.owner != character:
            raise RuleError("That set is someone else’s.")
        if dice != act.set:
            store.save(transaction, rounds.correct_set(store.fight, act, dice))
            event = events.Overridden(character, f"{act.set} is {dice}")
            transaction.log(event, secret=store.fight[character].hidden)


def start_encounter(
    seat: Seat, scene: Scene, setting: EncounterSetup | None = None, lineup: Lineup | None = None
) -> Round:
    with write(seat) as transaction:
        return begin_encounter(transaction, scene, setting or EncounterSetup(), lineup)


def begin_encounter(
    transaction: CampaignTransaction,
    scene: Scene,
    setting: EncounterSetup,
    lineup: Lineup | None = None,
) -> Round:
    encounter = open_encounter(transaction, scene, lineup)
    first = transaction.create(
        Round(
            encounter=encounter,
            number=1,
            begun=transaction.campaign.revision,
            count=RoundState(),
        )
    )
    open_with(transaction, first, setting)
    transaction.log(events.EncounterStarted(scene.pk, first.count.conflict), headline=True)
    return first


def log_end(transaction: CampaignTransaction, encounter: Encounter) -> None:
    last = Round.objects.filter(encounter=encounter).latest("number")
    outcome = _outcome(RoundStore(last, options=options_of(transaction.campaign)))
    transaction.log(events.EncounterEnded(encounter.scene_id, last.count.conflict, outcome))


def _outcome(store: RoundStore) -> Outcome:
    fight = store.stored
    rounds = store.rounds_fought
    if pair := movement.closest(fight):
        _, quarry = pair
        if movement.has_escaped(fight):
            return Outcome(rounds, escaped=quarry.side)
        if movement.is_caught(fight):
            return Outcome(rounds, caught=quarry.side)
    in_view = (each for each in fight.cast if each.present and not each.hidden)
    return Outcome(rounds, last_side_standing((it.side, not fight.is_beaten(it)) for it in in_view))

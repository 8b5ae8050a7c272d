"""A combat as the GM or the table sees it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from zlib import crc32

from campaigns.history.viewpoint import Viewpoint
from characters.public_ids import in_public_order
from characters.step.cards import Card
from encounters.moments import Face, HealthBar, Moment
from encounters.step import narration
from encounters.step.combat_store import CombatStore
from encounters.step.health_bars import health_bar
from encounters.step.moments import MomentMaker
from encounters.step.narration import NarratedEvent
from rules.sides import Side
from rules.step.combat import blows, flow, order, situation
from rules.step.combat.beats import Beat, in_beats
from rules.step.combat.events import AimTested, Event, Harmed
from rules.step.combat.state import Combatant, CombatSnapshot, RollPurpose, Telling, Turn
from rules.wording import listed

SHOWN = 4  # beats, in the list of earlier ones


@dataclass(frozen=True)
class FighterRow:
    card: Card
    side: Side
    reflexes: int | None
    intent: str
    tags: tuple[str, ...]
    state: str  # now, done, out or none of them
    hidden: bool
    bar: HealthBar | None = None
    declared: bool = False  # while others have yet to


@dataclass(frozen=True)
class ShownBeat:
    """What has happened, as a picture and in words."""

    number: int  # it counts only what the table has seen, and the latest has the highest
    key: str  # no other beat has it, so that each plays its motion once
    moment: Moment
    says: str
    tests_aim: bool


@dataclass(frozen=True)
class OrderStrip:
    """The part of the order of acting that there is room for, around whoever is next."""

    before: int  # how many are left out
    rows: list[FighterRow]
    after: int


def awaited(fight: CombatSnapshot) -> list[int]:
    """Those whom the combat is waiting for."""
    if choosing := flow.choice(fight) or flow.further_move(fight):
        return [choosing.roller]
    if due := flow.needs(fight):
        return [each.character for each in due]
    queue = order.to_declare(fight) or order.to_act(fight)
    return [queue[0].id] if queue else []


class Board:
    noun = "combat"

    def __init__(self, melee: CombatStore, reader: Viewpoint) -> None:
        fight = melee.fight
        self._fight = fight
        self._appearances = melee.appearances
        self._viewpoint = reader
        self.id = melee.clash.pk
        self.round = fight.combat.round
        ordered = order.acting_order(fight)
        cast = in_public_order(reader, fight.fighters)
        everyone = ordered + [each for each in cast if each not in ordered]
        pending = [each.actor for each in fight.combat.pending if each.weapon or not each.hazard]
        self._acting = pending[-1:] or awaited(fight)
        self.declaring = bool(order.to_declare(fight))
        self._events = self._seen_events()
        self.telling = fight.combat.telling or Telling(0, len(self._events), len(self._events))
        self._fresh = self._fresh_events()
        # By each fighter's true id, which is not for a template.
        self.rows = {each.id: self._row(each) for each in everyone if reader.sees(each.id)}
        self.places = list(self.rows.values())
        self.headline = self._headline()

    @property
    def cards(self) -> dict[int, Card]:
        return {who: row.card for who, row in self.rows.items()}

    @cached_property
    def _maker(self) -> MomentMaker:
        faces = {who: Face.of(row.card, row.side) for who, row in self.rows.items()}
        return MomentMaker(self._viewpoint, faces)

    @cached_property
    def beats(self) -> list[ShownBeat]:
        """Since anyone last declared. The last may be an attack that waits for a defence."""
        shown = [(self._maker.moment(beat), beat) for beat in in_beats(self._fresh)]
        blow = flow.choice(self._fight)
        if blow and (blow.actor in self.rows or blow.roller in self.rows):
            weapon = blows.weapon_of(self._fight, blow).name
            shown.append((self._maker.threat(blow.actor, blow.roller, weapon), ()))
        first = max(1, self.telling.beats - len(shown) + 1)
        # A beat's number can shift as more follow it, but its place among the events cannot.
        earlier = self.telling.news - len(self._fresh)
        places = [earlier + each for each in accumulate(len(beat) for _, beat in shown)]
        return [
            ShownBeat(
                number=number,
                key=self._key(places[number - first], moment),
                moment=moment,
                says=". ".join(each.text for each in self._told(beat)) or moment.headline,
                tests_aim=any(isinstance(event, AimTested) for event in beat),
            )
            for number, (moment, beat) in enumerate(shown, first)
        ]

    def _key(self, place: int, moment: Moment) -> str:
        """After an undo, another roll can come at the same place."""
        rolled = crc32(repr((moment.headline, moment.dice, moment.reasons)).encode())
        return f"{self.id}-{self.telling.lulls}-{place}-{rolled:x}"

    @property
    def latest(self) -> ShownBeat | None:
        return self.beats[-1] if self.beats else None

    @cached_property
    def history(self) -> list[tuple[NarratedEvent, ...]]:
        """Each recent beat in words, the latest first."""
        return [self._told(beat) for beat in reversed(in_beats(self._events)[-SHOWN:])]

    def strip(self, room: int) -> OrderStrip:
        ordered = [row for row in self.places if row.reflexes is not None and row.state != "out"]
        now = next((place for place, row in enumerate(ordered) if row.state == "now"), 0)
        behind = room - 2 if self.declaring else 1  # declaring goes from the last to the first
        start = max(0, min(now - behind, len(ordered) - room))
        rows = ordered[start : start + room]
        return OrderStrip(start, rows, len(ordered) - start - len(rows))

    def _told(self, beat: Beat) -> tuple[NarratedEvent, ...]:
        return tuple(narration.narrate(event, self._viewpoint) for event in beat)

    def _bar(self, fighter: Combatant) -> HealthBar:
        """With what the latest beat took, unless the Wounds have changed again."""
        now = before = fighter.sheet.wounds
        last = self._fresh[-1] if self._fresh else None
        if isinstance(last, Harmed) and last.character == fighter.id and last.injury.after == now:
            before = last.injury.before
        return health_bar(now, before, fighter.is_gmc, self._viewpoint)

    def _row(self, fighter: Combatant) -> FighterRow:
        turn = self._fight.turn(fighter.id)
        return FighterRow(
            card=Card.of(self._appearances[fighter.id].character, self._viewpoint),
            side=fighter.side,
            reflexes=turn.total if turn.reflexes else None,
            intent=self._intent(turn),
            tags=() if fighter.sheet.helpless else tuple(self._tags(fighter)),
            state=self._state(fighter, turn),
            hidden=fighter.hidden,
            bar=self._bar(fighter),
            declared=self.declaring and turn.declaration is not None,
        )

    def _intent(self, turn: Turn) -> str:
        declaration = turn.declaration
        if turn.done:
            return "✓ Done"
        if declaration is None:
            return ""
        if not declaration.secret:
            return narration.declared(declaration, self._viewpoint)
        words = narration.declared(declaration, self._viewpoint) if self._viewpoint.is_gm else ""
        return f"in secret: {words}" if words else "in secret"

    def _tags(self, fighter: Combatant) -> Iterator[str]:
        stance = self._fight.stance(fighter.id)
        if stance.turn.shocked:
            yield "Shocked"
        if stance.turn.fallen:
            yield "Fallen"
        if stance.turn.dodge is not None:
            yield f"Dodge {stance.turn.dodge}"
        if stance.aim:
            yield f"Aim +{stance.aim.rounds}"
        if situation.is_moving(self._fight, fighter.id):
            yield "Moving"
        if self._viewpoint.is_gm:
            if stance.unaware:
                yield "Unaware"
            yield from (each.name for each in self._fight.cover(fighter.id))
            if paired := narration.paired(situation.paired(self._fight, fighter)):
                yield paired

    def _state(self, fighter: Combatant, turn: Turn) -> str:
        if fighter.id in self._acting:
            return "now"
        if fighter.sheet.helpless:
            return "out"
        if turn.done or order.why_no_action(self._fight, fighter):
            return "done"
        return ""

    def _headline(self) -> str:
        fight = self._fight
        viewpoint = self._viewpoint
        waiting = awaited(fight)
        if not waiting:
            return "The round is over"
        names = listed(viewpoint.character(who) for who in waiting if viewpoint.sees(who))
        if not names:
            return "The GM’s move"
        if blow := flow.choice(fight):
            return f"{viewpoint.character(blow.actor)} attacks {names}. Dodge, Parry or Block?"
        if flow.further_move(fight):
            return f"{names} may run further"
        if due := flow.needs(fight):
            purpose = due[0].purpose
            verb = "rolls" if len(due) == 1 else "roll"
            what = "against surprise" if purpose is RollPurpose.SURPRISE else purpose.label
            return f"{names} {verb} {what}"
        return f"{names} {'declares' if order.to_declare(fight) else 'acts'}"

    def _seen_events(self) -> list[Event]:
        hidden = set() if self._viewpoint.is_gm else self._unseen()
        recent = self._fight.combat.recent
        return [each for each in recent if not narration.is_about_someone_unseen(each, hidden)]

    def _fresh_events(self) -> list[Event]:
        """The GM also sees what the hidden have done, of which the table's count says nothing."""
        stances = self._fight.combat.stances.values()
        has_begun = self.telling.beats or any(each.turn.actions for each in stances)
        if self._viewpoint.is_gm and has_begun:
            return self._events
        return self._events[max(0, len(self._events) - self.telling.news) :]

    def _unseen(self) -> set[int]:
        """Also those who have left without being revealed."""
        return {who for who in self._fight.combat.stances if not self._viewpoint.sees(who)}

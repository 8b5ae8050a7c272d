"""A combat as the GM or the table sees it."""

from dataclasses import dataclass

from campaigns.history.viewpoint import Viewpoint
from characters.step.cards import Card
from encounters.step import narration
from encounters.step.combat_store import CombatStore
from encounters.step.narration import NarratedEvent
from rules.sides import Side
from rules.step.combat import blows, flow, order
from rules.step.combat.state import Combatant, CombatSnapshot, RollPurpose
from rules.wording import listed

SHOWN = 4


@dataclass(frozen=True)
class FighterRow:
    card: Card
    side: Side
    reflexes: int | None
    intent: str
    tags: tuple[str, ...]
    state: str  # now, done, out or none of them
    hidden: bool


def awaited(fight: CombatSnapshot) -> list[int]:
    """Those whom the combat is waiting for."""
    if blow := flow.choice(fight):
        return [blow.roller]
    if needs := flow.needs(fight):
        return [each.character for each in needs]
    return [each.id for each in (order.to_declare(fight) or order.to_act(fight))[:1]]


class Board:
    noun = "combat"

    def __init__(self, melee: CombatStore, reader: Viewpoint) -> None:
        self._melee, self._reader = melee, reader
        fight = melee.fight
        self.id, self.round = melee.clash.pk, fight.combat.round
        ordered = order.acting_order(fight)
        everyone = ordered + [each for each in fight.fighters if each not in ordered]
        pending = [each.actor for each in fight.combat.pending if each.weapon or not each.hazard]
        self._now = pending[-1:] or awaited(fight)
        self.places = [self._place(each) for each in everyone if reader.sees(each.id)]
        self.headline = self._headline()
        self.news = self._news()

    def _place(self, fighter: Combatant) -> FighterRow:
        fight, reader = self._melee.fight, self._reader
        stance, turn = fight.stance(fighter.id), fight.turn(fighter.id)
        intent = ""
        if said := turn.declaration:
            words = narration.declared(said, reader) if reader.is_gm or not said.secret else ""
            intent = ": ".join(filter(None, ("in secret" * said.secret, words)))
        if turn.done:
            intent = "✓ Done"
        tags = (
            "Shocked" * turn.shocked,
            "Fallen" * turn.fallen,
            f"Dodge {turn.dodge}" * (turn.dodge is not None),
            f"Aim +{stance.aim.rounds}" if stance.aim else "",
            "Moving" * blows.is_moving(fight, fighter.id),
            "Unaware" * (stance.unaware and reader.is_gm),
            *(each.name for each in stance.cover if reader.is_gm),
        )
        over = turn.done or order.why_no_action(fight, fighter)
        state = (
            "now"
            if fighter.id in self._now
            else "out"
            if fighter.sheet.helpless
            else "done"
            if over
            else ""
        )
        card = Card.of(self._melee.appearances[fighter.id].character, reader)
        total = turn.total if turn.reflexes else None
        tags_shown = () if fighter.sheet.helpless else tuple(filter(None, tags))
        return FighterRow(card, fighter.side, total, intent, tags_shown, state, fighter.hidden)

    def _headline(self) -> str:
        fight, reader = self._melee.fight, self._reader
        waiting = awaited(fight)
        if not waiting:
            return "The round is over"
        names = listed(reader.character(who) for who in waiting if reader.sees(who))
        if not names:
            return "The GM’s move"
        if blow := flow.choice(fight):
            return f"{reader.character(blow.actor)} attacks {names}. Dodge, Parry or Block?"
        if needs := flow.needs(fight):
            what = (
                "against surprise"
                if needs[0].purpose is RollPurpose.SURPRISE
                else needs[0].purpose.label
            )
            return f"{names} roll{'s' * (len(needs) == 1)} {what}"
        return f"{names} {'declares' if order.to_declare(fight) else 'acts'}"

    def _news(self) -> list[NarratedEvent]:
        """The latest first."""
        hidden = set() if self._reader.is_gm else self._unseen()
        events = [
            each
            for each in self._melee.fight.combat.recent
            if not narration.is_about_someone_unseen(each, hidden)
        ]
        return [narration.narrate(each, self._reader) for each in reversed(events[-SHOWN:])]

    def _unseen(self) -> set[int]:
        """Also those who have left without being revealed."""
        return {who for who in self._melee.fight.combat.stances if not self._reader.sees(who)}

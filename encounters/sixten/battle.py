"""A round's rows as the rules see them, and back."""

from functools import cached_property

from campaigns.door import Door
from campaigns.errors import Stale
from characters.sixten.cards import Card
from encounters.models import Hand, Round
from encounters.sixten.stored import Count, Draft, Stage
from rules.sixten import assembly
from rules.sixten.dice import Roll
from rules.sixten.fight import aiming, declaring
from rules.sixten.fight.state import Beat, Fight, Fighter, Intent, Stance
from rules.sixten.gifts import Gift
from scenes.models import Appearance


class Battle:
    """Until the sets are shown, the fighters are whoever is in the scene; then they are settled."""

    def __init__(self, current: Round) -> None:
        self.round, count = current, current.count
        rows = Appearance.objects.filter(scene=current.encounter.scene_id)
        self.appearances = {
            each.character_id: each
            for each in rows.select_related("character__seat", "character__lent_to")
            if (each.character_id in count.stances if self.counting else _fights(each))
        }
        self.hands = {hand.character_id: hand for hand in Hand.objects.filter(round=current)}

    @classmethod
    def open(cls, door: Door, named: Round) -> "Battle":
        current = Round.current(door.campaign).filter(pk=named.pk).first()
        if current is None:
            raise Stale(f"{named} is over.")
        return cls(current)

    @property
    def counting(self) -> bool:
        return self.round.count.acts is not None

    @cached_property
    def fight(self) -> Fight:
        count = self.round.count
        fight = Fight(tuple(map(self._fighter, self.appearances.values())), count.acts, count.beats)
        if self.counting:
            return fight
        # Defaults first, so that one player's choice never shifts another's.
        fight = aiming.with_default_targets(fight)
        for fighter in fight.standing:
            hand = self.hand(fighter.id)
            target = hand.rolled.target if hand.rolled else hand.draft.target
            if target in self.appearances:
                fighter = fighter.with_stance(target=target)
            stand_in = hand.rolled.stand_in if hand.rolled else hand.draft.stand_in
            if hand.rolled or stand_in in declaring.stand_ins(fight, fighter):
                fighter = fighter.with_stance(stand_in=stand_in)
            fight = fight.with_fighter(fighter)
        return fight

    def _fighter(self, appearance: Appearance) -> Fighter:
        character = appearance.character
        stance = self.round.count.stances.get(character.pk) or Stance.opening(character.sheet)
        if stance.target not in self.appearances:
            stance = stance.but(target=None)
        profile = appearance.plan.profile
        return Fighter(
            character.pk, character.name, character.sheet, stance, appearance.visit, profile
        )

    @cached_property
    def last_beats(self) -> tuple[Beat, ...]:
        """Those of the round before this one."""
        rounds = Round.objects.filter(encounter=self.round.encounter_id)
        last = rounds.filter(number=self.round.number - 1).first()
        return last.count.beats if last else ()

    def card(self, fighter: Fighter, for_gm: bool) -> Card:
        return Card.of(self.appearances[fighter.id].character, for_gm, fighter.sheet)

    def hand(self, fighter: int) -> Hand:
        return self.hands.get(fighter) or Hand(
            round=self.round, character_id=fighter, draft=Draft()
        )

    @property
    def outstanding(self) -> list[Fighter]:
        """The PCs that the round is waiting for."""
        return [
            fighter
            for fighter in self.fight.standing
            if not (self.counting or fighter.is_gmc or self.hand(fighter.id).stage == Stage.READY)
        ]

    def gift(self, fighter: Fighter) -> Gift | None:
        """The Gift that she means to use, for as long as she can."""
        gift = self.hand(fighter.id).draft.gift
        usable = gift and declaring.battle_gifts(self.fight, fighter).get(gift) == ""
        return gift if usable else None

    def earned_gift(self, fighter: Fighter) -> Gift | None:
        rolled = self.hand(fighter.id).rolled
        if rolled is None or rolled.gift:
            return None
        return declaring.earned_gift(fighter, self.assembled(fighter).successes)

    def assembled(self, fighter: Fighter) -> assembly.Assembly:
        """A PC's sets as she has built them, which start as the Hardest."""
        hand = self.hand(fighter.id)
        roll = hand.rolled.roll if hand.rolled else Roll()
        if hand.draft.roll != roll:
            return assembly.hardest(roll)
        return assembly.assemble(roll, [intent.set for intent in hand.draft.intents])

    def intents(self, fighter: Fighter) -> tuple[Intent, ...]:
        """What she will do with the sets that she has built, or is about to pull."""
        if fighter.is_gmc:
            sets = tuple(filter(None, declaring.coming_entries(self.fight, fighter)))
        else:
            sets = self.assembled(fighter).sets
        return aiming.intents(self.fight, fighter, sets, self.hand(fighter.id).draft.intents)

    def save_hand(self, door: Door, fighter: int, **values: object) -> None:
        """An empty hand means the same as none, so making one is nothing to undo."""
        if fighter not in self.hands:
            self.hands[fighter] = self.hand(fighter)
            self.hands[fighter].save()
        door.update(self.hands[fighter], **values)
        self.__dict__.pop("fight", None)

    def save_fighter(self, door: Door, fighter: Fighter) -> None:
        appearance = self.appearances[fighter.id]
        door.update(appearance.character, sheet=fighter.sheet)
        door.update(appearance, visit=fighter.visit)
        self.__dict__.pop("fight", None)

    def save(self, door: Door, fight: Fight) -> None:
        for fighter in fight.cast:
            self.save_fighter(door, fighter)
        door.update(self.round, count=count_of(fight))


def count_of(fight: Fight) -> Count:
    return Count({fighter.id: fighter.stance for fighter in fight.cast}, fight.acts, fight.beats)


def _fights(appearance: Appearance) -> bool:
    return appearance.present and not appearance.plan.bystander

"""What the log says about loot. A thing keeps the name that it had when it changed hands."""

from campaigns.history.events import LogEvent, Topic, Words
from campaigns.history.story import Deed, StoryPart
from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Campaign
from loot.game import loot_of
from rules.state import CharacterId, LabelledEnum, State
from rules.wording import listed, set_apart

STASH = "the party stash"


class Portion(State, frozen=True):
    """So many of a thing or, with no name, so much money."""

    name: str
    number: int

    def words(self, campaign: Campaign) -> str:
        if not self.name:
            return loot_of(campaign).money(self.number)
        name = set_apart(self.name)
        return name if self.number == 1 else f"{name} × {self.number}"


class Preparation(LabelledEnum):
    PREPARED = "prepared"
    CHANGED = "changed"
    REMOVED = "removed"
    REVEALED = "revealed"


class LootPrepared(LogEvent, frozen=True):
    """Always secret."""

    kind = "LootPrepared"
    topic = Topic.SCENES

    name: str
    how: Preparation

    def words(self, reader: Viewpoint) -> str:
        if self.how is Preparation.REVEALED:
            return f"A secret is revealed in the loot: {self.name}"
        return f"Loot is {self.how}: {self.name}"


def _with_dice(text: str, dice: str) -> Words:
    return Words(text, (f"Rolled on {dice}",) if dice else ())


class LootGiven(LogEvent, frozen=True):
    kind = "LootGiven"
    topic = Topic.SHEETS

    what: Portion
    taker: CharacterId | None  # with none, the stash
    dice: str = ""

    def _taker(self, reader: Viewpoint) -> str:
        return reader.character(self.taker) if self.taker else STASH.capitalize()

    def for_recap(self, reader: Viewpoint) -> list[StoryPart]:
        return [Deed(self._taker(reader), "got", self.what.words(reader.campaign))]

    def words(self, reader: Viewpoint) -> Words:
        text = f"{self._taker(reader)} gets {self.what.words(reader.campaign)}"
        return _with_dice(text, self.dice)


class MoneySplit(LogEvent, frozen=True):
    kind = "MoneySplit"
    topic = Topic.SHEETS

    among: tuple[CharacterId, ...]
    each: int
    left_over: int
    from_stash: bool = False
    dice: str = ""

    def for_recap(self, reader: Viewpoint) -> list[StoryPart]:
        share = loot_of(reader.campaign).money(self.each)
        each = " each" if len(self.among) > 1 else ""
        source = f" from {STASH}" if self.from_stash else ""
        return [f"{listed(map(reader.character, self.among))} got {share}{each}{source}"]

    def words(self, reader: Viewpoint) -> Words:
        money = loot_of(reader.campaign).money
        names = listed(map(reader.character, self.among))
        share = money(self.each)
        text = f"{names} get {share} each" if len(self.among) > 1 else f"{names} gets {share}"
        if self.from_stash:
            text += f" from {STASH}"
        elif self.left_over:
            text += f", and {STASH} gets {money(self.left_over)}"
        return _with_dice(text, self.dice)


class ThingPassed(LogEvent, frozen=True):
    """With no giver or no taker, that one is the stash."""

    kind = "ThingPassed"
    topic = Topic.SHEETS

    what: Portion
    giver: CharacterId | None
    taker: CharacterId | None

    def words(self, reader: Viewpoint) -> str:
        what = self.what.words(reader.campaign)
        if self.giver is None:
            return f"{reader.character(self.taker)} takes {what} from {STASH}"
        if self.taker is None:
            return f"{reader.character(self.giver)} puts {what} in {STASH}"
        return f"{reader.character(self.giver)} passes {what} to {reader.character(self.taker)}"


class StashSpent(LogEvent, frozen=True):
    kind = "StashSpent"
    topic = Topic.SHEETS

    what: Portion

    def words(self, reader: Viewpoint) -> str:
        verb = "Used up" if self.what.name else "Spent"
        return f"{verb} from {STASH}: {self.what.words(reader.campaign)}"


class PurseChanged(LogEvent, frozen=True):
    kind = "PurseChanged"
    topic = Topic.SHEETS

    character: CharacterId
    number: int

    def words(self, reader: Viewpoint) -> str:
        verb = "gains" if self.number > 0 else "spends"
        money = loot_of(reader.campaign).money(abs(self.number))
        return f"{reader.character(self.character)} {verb} {money}"

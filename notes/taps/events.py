"""What the log says about rolls from a text."""

from campaigns.history.events import LogEvent, SeatId, Topic, Words
from campaigns.history.viewpoint import Viewpoint
from rules import plain_dice
from rules.plain_dice import PlainRoll


class PlainDiceRolled(LogEvent, frozen=True):
    kind = "PlainDiceRolled"
    topic = Topic.ROLLS
    is_roll = True

    seat: SeatId
    dice: str
    faces: tuple[int, ...]
    # Of a random table, if all who read this entry may read them:
    title: str = ""
    results: tuple[str, ...] = ()

    def words(self, reader: Viewpoint) -> Words:
        """An archive may hold dice and faces that do not go together."""
        dice = plain_dice.read(self.dice)
        is_whole = dice is not None and len(dice.sides) == len(self.faces)
        shown = f": {PlainRoll(dice, self.faces)}" if dice and is_whole else ""
        table = f" on {self.title}" if self.title else ""
        who = reader.name("seat", self.seat)
        return Words(f"{who} rolls {self.dice}{table}{shown}", self.results)

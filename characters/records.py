"""What the log says about characters."""

from campaigns.log import Reader, Record, SeatId, Topic, Words
from characters.models import Character
from rules.sixten import slots
from rules.sixten.advancement import Purchase
from rules.sixten.effects import Effect, in_words
from rules.sixten.sheet import Sheet
from rules.sixten.skills import Skill
from rules.sixten.thresholds import Threshold
from rules.state import Who
from rules.wording import listed, signed


class CharacterMade(Record, frozen=True):
    kind = "CharacterMade"
    topic = Topic.SHEETS

    character: Who

    def words(self, reader: Reader) -> str:
        return f"{reader.character(self.character)} is created"


class CharacterDeleted(Record, frozen=True):
    kind = "CharacterDeleted"
    topic = Topic.SHEETS

    character: Who

    def words(self, reader: Reader) -> str:
        return f"{reader.character(self.character)} is deleted"


class CharacterRestored(Record, frozen=True):
    kind = "CharacterRestored"
    topic = Topic.SHEETS

    character: Who

    def words(self, reader: Reader) -> str:
        return f"{reader.character(self.character)} is restored"


class RosterStocked(Record, frozen=True):
    kind = "RosterStocked"
    topic = Topic.SHEETS

    characters: tuple[Who, ...]

    def words(self, reader: Reader) -> Words:
        names = tuple(map(reader.character, self.characters))
        if len(names) <= 3:
            return Words(f"Saved to the roster: {listed(names)}")
        return Words(f"{len(names)} GMCs are saved to the roster", (", ".join(names[:100]),))


class CharacterHanded(Record, frozen=True):
    kind = "CharacterHanded"
    topic = Topic.SHEETS

    character: Who
    seat: SeatId | None

    def words(self, reader: Reader) -> str:
        player = reader.name("seat", self.seat) if self.seat else "The GM"
        return f"{player} now plays {reader.character(self.character)}"


class CharacterEdited(Record, frozen=True):
    kind = "CharacterEdited"
    topic = Topic.SHEETS

    character: Who
    fields: tuple[str, ...]

    def words(self, reader: Reader) -> Words:
        changed = ", ".join(field.replace("_", " ") for field in self.fields)
        return Words(f"{reader.character(self.character)} is edited", (f"Changed: {changed}",))


class ThresholdSet(Record, frozen=True):
    kind = "ThresholdSet"
    topic = Topic.SHEETS

    character: Who
    threshold: Threshold
    before: int
    after: int
    why: str = ""

    def words(self, reader: Reader) -> str:
        name = reader.character(self.character)
        change = f"from {self.before} to {self.after} {self.threshold.short}"
        return f"{name} goes {change} {self.why}".rstrip()


class SlotFilled(Record, frozen=True):
    kind = "SlotFilled"
    topic = Topic.SHEETS

    character: Who
    skill: Skill
    use: str = ""

    def words(self, reader: Reader) -> Words:
        use = {"clues": " for every clue here", "hint": " for a hint"}.get(self.use, "")
        slot = f"{slots.noun(self.skill)} slot{use}"
        details = ("Their next scene starts Rhapsodic",) if self.skill is Skill.LOVE else ()
        return Words(f"{reader.character(self.character)} fills a {slot}", details)


Moves = tuple[tuple[Threshold, int, int], ...]


def moved(before: Sheet, after: Sheet) -> Moves:
    moves = ((t, before.thresholds[t].now, after.thresholds[t].now) for t in Threshold)
    return tuple(move for move in moves if move[1] != move[2])


def in_figures(moves: Moves) -> tuple[str, ...]:
    return tuple(f"{before} → {after} {threshold.short}" for threshold, before, after in moves)


class Affected(Record, frozen=True):
    kind = "Affected"
    topic = Topic.SHEETS

    character: Who
    is_gmc: bool
    cause: str  # the name of a task, a herb or a stage
    effects: tuple[Effect, ...]
    tracks: Moves

    @classmethod
    def of(
        cls, character: Character, cause: str, effects: tuple[Effect, ...], before: Sheet
    ) -> "Affected":
        return cls(character.pk, character.is_gmc, cause, effects, moved(before, character.sixten))

    def words(self, reader: Reader) -> Words:
        name = reader.character(self.character)
        text = f"{self.cause}, for {name}" if self.cause else name
        if self.is_gmc and not reader.is_gm:
            return Words(text)
        details = in_figures(self.tracks)
        return Words(f"{text}: {in_words(self.effects) or 'no more than that'}", details)


class Removed(Record, frozen=True):
    kind = "Removed"
    topic = Topic.SHEETS

    character: Who
    thing: str  # an item or a condition

    def words(self, reader: Reader) -> str:
        return f"“{self.thing}” comes off the sheet of {reader.character(self.character)}"


class TimePassed(Record, frozen=True):
    kind = "TimePassed"
    topic = Topic.SHEETS

    days: int
    ended: tuple[tuple[Who, str], ...]

    def words(self, reader: Reader) -> Words:
        text = {0: "The party sleeps", 1: "A day passes"}.get(self.days, f"{self.days} days pass")
        return Words(text, tuple(f"{reader.character(c)}: “{name}” ends" for c, name in self.ended))


class XpAwarded(Record, frozen=True):
    kind = "XpAwarded"
    topic = Topic.SHEETS

    characters: tuple[Who, ...]
    xp: int

    def words(self, reader: Reader) -> str:
        return f"{self.xp} XP for {listed(map(reader.character, self.characters))}"


class XpSpent(Record, frozen=True):
    kind = "XpSpent"
    topic = Topic.SHEETS

    character: Who
    purchase: Purchase

    def words(self, reader: Reader) -> str:
        return f"{reader.character(self.character)} spends {self.purchase.cost} XP: {self.purchase}"


class XpTakenBack(Record, frozen=True):
    kind = "XpTakenBack"
    topic = Topic.SHEETS

    character: Who
    xp: int
    purchase: Purchase | None

    def words(self, reader: Reader) -> str:
        what = self.purchase or f"{signed(self.xp)} XP"
        return f"Taken back from {reader.character(self.character)}: {what}"


class CharacterLent(Record, frozen=True):
    kind = "CharacterLent"
    topic = Topic.SHEETS

    character: Who
    seat: SeatId | None

    def words(self, reader: Reader) -> str:
        name = reader.character(self.character)
        if self.seat is None:
            return f"{name} is no longer lent"
        return f"{name} is lent to {reader.name('seat', self.seat)} for the evening"

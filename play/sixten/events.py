"""What the log says about rolls outside an encounter."""

from campaigns.history.events import LogEvent, Topic, Words
from campaigns.history.viewpoint import UNSEEN, Viewpoint
from encounters.sixten.events import DefaultsPlayed, FacesCorrected
from encounters.sixten.narration import pulled_entries, sources
from encounters.sixten.story import collision, lesson
from rules.sixten.dice import Pool, Set
from rules.sixten.pools import Pulls
from rules.sixten.skills import Skill
from rules.sixten.tasks.catalog import TASKS
from rules.sixten.tasks.results import MadeRoll, RollOutcome
from rules.state import CharacterId
from rules.wording import listed


class RollCalled(LogEvent, frozen=True, omit_defaults=True):
    kind = "RollCalled"
    topic = Topic.ROLLS

    characters: tuple[CharacterId, ...]
    task: str
    rival: CharacterId | None
    house: str = ""  # the name of the task, if it is the campaign's own
    reason: str = ""
    extra_dice: Pool | None = None

    def words(self, reader: Viewpoint) -> Words:
        against = f", against {reader.character(self.rival)}" if self.rival else ""
        who = listed(map(reader.character, self.characters))
        text = f"The GM calls on {who}: {self.house or TASKS[self.task].name}{against}"
        dice = self.extra_dice.as_modifier if self.extra_dice else ""
        return Words(text, tuple(filter(None, (self.reason, dice))))


class RivalPulled(LogEvent, frozen=True):
    kind = "RivalPulled"
    topic = Topic.ROLLS

    character: CharacterId
    pulls: Pulls
    entries: tuple[Set | None, ...]
    task: str = ""  # its name

    def words(self, reader: Viewpoint) -> Words:
        pulled = pulled_entries(self.entries) + (f": {self.task}" if self.task else "")
        why = sources(self.pulls, reader.is_gm)
        return Words(f"{reader.character(self.character)} pulls {pulled}", (why,))


class TaskRolled(LogEvent, frozen=True):
    kind = "TaskRolled"
    topic = Topic.ROLLS
    is_roll = True

    character: CharacterId
    cast: MadeRoll

    def words(self, reader: Viewpoint) -> Words:
        made = self.cast
        real = ", with real dice" if made.real else ""
        text = f"{reader.character(self.character)} rolls {made.roll}{real}"
        details = [f"{made.pool.total}: {sources(made.pool, reader.is_gm)}"]
        if made.declared.gift:
            details.append(made.declared.gift.label)
        return Words(f"{text}: {made.task.name}", tuple(details))


class TaskRead(LogEvent, frozen=True):
    kind = "TaskRead"
    topic = Topic.ROLLS
    is_roll = True

    character: CharacterId
    task: str
    reading: RollOutcome
    house: str = ""  # the name of the task, if it is the campaign's own

    def words(self, reader: Viewpoint) -> Words:
        outcome = self.reading
        sets = listed(map(str, outcome.sets + outcome.collisions)) or "no set"
        gift = f", and {outcome.gift.label}" if outcome.gift else ""
        task = self.house or TASKS[self.task].name
        text = f"{task} by {reader.character(self.character)}, with {sets}{gift}"
        return Words(text, outcome.lines)


class Opposed(LogEvent, frozen=True):
    kind = "Opposed"
    topic = Topic.ROLLS
    is_roll = True

    character: CharacterId
    best: Set | None
    rival: CharacterId
    theirs: Set | None
    verdict: int  # 1 for a win, −1 for a loss, 0 for a tie

    notable = True

    def highlights(self, reader: Viewpoint) -> list[str]:
        how = {1: "got the better of", 0: "was evenly matched with", -1: "was bested by"}
        rival = reader.character(self.rival) if reader.sees(self.rival) else UNSEEN.lower()
        return [f"{reader.character(self.character)} {how[self.verdict]} {rival}"]

    def words(self, reader: Viewpoint) -> str:
        how = {1: "beats", 0: "ties with", -1: "loses to"}[self.verdict]
        theirs = f" ({self.theirs or 'no set'})" if reader.sees(self.rival) else ""
        return (
            f"{reader.character(self.character)} ({self.best or 'no set'}) {how} "
            f"{reader.character(self.rival)}{theirs}"
        )


class DisasterNamed(LogEvent, frozen=True):
    kind = "DisasterNamed"
    topic = Topic.ROLLS
    is_roll = True

    character: CharacterId
    story: str  # empty if the GM saw none
    lesson: Skill | None
    late: bool = False  # the next scene had started, so the point came at once

    def highlights(self, reader: Viewpoint) -> list[str]:
        if not self.story:
            return []
        name = reader.character(self.character)
        taught = [lesson(name, self.lesson.label)] if self.lesson else []
        return [collision(name, self.story), *taught]

    def words(self, reader: Viewpoint) -> Words:
        name = reader.character(self.character)
        if not self.story:
            return Words(f"The collision of {name} comes to nothing, and teaches nothing")
        when = "now" if self.late else "next scene"
        details = (f"{self.lesson.label} +1 {when}",) if self.lesson else ()
        return Words(f"Disaster for {name}: {self.story}", details)


class Proposed(LogEvent, frozen=True):
    kind = "Proposed"
    topic = Topic.ROLLS

    source: CharacterId
    target: CharacterId
    cause: str
    declined: bool = False

    def words(self, reader: Viewpoint) -> str:
        how = "is declined for" if self.declined else "waits for"
        source = reader.character(self.source)
        target = reader.character(self.target)
        return f"{self.cause} from {source} {how} {target}"


class HuntSettled(LogEvent, frozen=True):
    kind = "HuntSettled"
    topic = Topic.ROLLS

    character: CharacterId
    killed: bool

    def highlights(self, reader: Viewpoint) -> list[str]:
        end = "was killed" if self.killed else "got away"
        return [f"The beast that {reader.character(self.character)} found {end}"]

    def words(self, reader: Viewpoint) -> str:
        end = "is killed" if self.killed else "gets away"
        return f"The beast that {reader.character(self.character)} found {end}"


class GiftUsed(LogEvent, frozen=True):
    kind = "GiftUsed"
    topic = Topic.SHEETS

    character: CharacterId
    name: str
    text: str
    xp: int

    def words(self, reader: Viewpoint) -> Words:
        price = f", for {self.xp} XP" if self.xp else ""
        details = (self.text,) if self.text else ()
        return Words(f"{reader.character(self.character)} uses {self.name}{price}", details)


class WeaponTaken(LogEvent, frozen=True):
    kind = "WeaponTaken"
    topic = Topic.SHEETS

    character: CharacterId
    name: str

    def words(self, reader: Viewpoint) -> str:
        return f"{reader.character(self.character)} takes {self.name} in hand"


class AllApplied(LogEvent, frozen=True):
    kind = "AllApplied"
    topic = Topic.ROLLS

    number: int

    def words(self, reader: Viewpoint) -> str:
        return f"{self.number} waiting effects are applied"


class RollCorrected(FacesCorrected, frozen=True):
    kind = "RollCorrected"
    topic = Topic.ROLLS


class RolledForThoseWaiting(DefaultsPlayed, frozen=True):
    kind = "RolledForThoseWaiting"
    topic = Topic.ROLLS

"""What the log says about encounters."""

from campaigns.log import Reader, Record, Words
from encounters.sixten import telling
from encounters.sixten.stored import Rolled
from rules.sixten.dice import Roll, Set
from rules.sixten.fight.state import Act, Beat
from rules.sixten.pools import Pulls
from rules.wording import listed


class EncounterStarted(Record, frozen=True):
    scene: int

    def words(self, reader: Reader) -> str:
        return f"A Battle starts in {reader.scene(self.scene)}"


class EncounterEnded(Record, frozen=True):
    scene: int

    def words(self, reader: Reader) -> str:
        return f"The Battle in {reader.scene(self.scene)} ends"


class RoundStarted(Record, frozen=True):
    number: int

    def words(self, reader: Reader) -> str:
        return f"Round {self.number} starts"


class BattleRolled(Record, frozen=True):
    character: int
    rolled: Rolled

    def words(self, reader: Reader) -> Words:
        name, rolled, pool = reader.character(self.character), self.rolled, self.rolled.pool
        details = [f"{pool.total}: {telling.sources(pool)}"]
        if not pool.total.rollable:
            return Words(f"{name} has no roll this round", tuple(details))
        if rolled.gift:
            details.append(f"{rolled.gift.label}: {rolled.gift.text}")
        against = f" against {reader.character(rolled.target)}" if rolled.target else ""
        real = ", with real dice" if rolled.real else ""
        return Words(f"{name} rolls {rolled.roll}{against}{real}", tuple(details))


class FacesCorrected(Record, frozen=True):
    character: int
    roll: Roll

    def words(self, reader: Reader) -> str:
        return f"{reader.character(self.character)} corrects the dice to {self.roll}"


class Readied(Record, frozen=True):
    character: int
    ready: bool

    def words(self, reader: Reader) -> str:
        return f"{reader.character(self.character)} {'is ready' if self.ready else 'thinks again'}"


class DefaultsPlayed(Record, frozen=True):
    characters: tuple[int, ...]

    def words(self, reader: Reader) -> str:
        return f"The defaults are played for {listed(map(reader.character, self.characters))}"


class CountStarted(Record, frozen=True):
    number: int

    def words(self, reader: Reader) -> str:
        return f"Round {self.number}: all sets are shown"


class Pulled(Record, frozen=True):
    pulls: tuple[tuple[int, Pulls, tuple[Set | None, ...]], ...]

    def words(self, reader: Reader) -> Words:
        details = tuple(
            f"{reader.character(gmc)}: {', '.join(str(e or 'F') for e in entries) or 'nothing'} "
            f"({telling.sources(pulls)})"
            for gmc, pulls, entries in self.pulls
        )
        return Words("The GMCs pull", details)


class UseChanged(Record, frozen=True):
    act: Act

    def words(self, reader: Reader) -> str:
        plan = telling.plan(self.act, reader.character)
        return f"{reader.character(self.act.owner)} changes {self.act.set}: now {plan}"


class Counted(Record, frozen=True):
    number: int
    beats: tuple[Beat, ...]
    pcs: tuple[int, ...]
    turned: tuple[Act, ...] = ()

    def words(self, reader: Reader) -> Words:
        first, last = self.beats[0].set, self.beats[-1].set
        known = None if reader.is_gm else self.pcs
        details = tuple(
            f"{beat.set}: {telling.tell(outcome, reader.character, known)}"
            for beat in self.beats
            for outcome in beat.outcomes
        )
        details += tuple(
            f"{reader.character(act.owner)} turns {act.set} from "
            f"{reader.character(act.turned_from)} to {reader.character(act.target)}"
            for act in self.turned
            if reader.is_gm or act.owner in self.pcs
        )
        span = f"beat {first}" if first == last else f"beats {first} to {last}"
        return Words(f"Round {self.number}, {span}", details)

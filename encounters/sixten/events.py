"""What the log says about encounters."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils.text import capfirst

from campaigns.history.events import LogEvent, SceneId, ToldInParts, Topic, Words
from campaigns.history.story import FightBegan, FightEnded, RoundPart, StoryPart
from campaigns.history.viewpoint import Viewpoint
from encounters.outcomes import Outcome
from encounters.sixten import narration, story
from encounters.sixten.stored import SubmittedRoll
from rules.sixten import gift_use
from rules.sixten.consequences import ConsequenceChoice
from rules.sixten.dice import Roll, Set
from rules.sixten.fight.approaches import APPROACHES, of_category
from rules.sixten.fight.movement import BOWSHOT, OBSCURED_BOWSHOT
from rules.sixten.fight.outcomes import ActOutcome, Beat
from rules.sixten.fight.state import Conflict, Exit
from rules.sixten.fight.uses import Act
from rules.sixten.gifts import HouseGift
from rules.sixten.pools import Pulls
from rules.sixten.tasks.base import TargetKind
from rules.state import CharacterId
from rules.wording import listed, yards


def _with_article(conflict: Conflict) -> str:
    article = "an" if conflict.is_argument else "a"
    return f"{article} {conflict.noun}"


class EncounterStarted(ToldInParts, LogEvent, frozen=True):
    kind = "EncounterStarted"
    topic = Topic.ENCOUNTERS

    scene: SceneId
    conflict: Conflict = Conflict.BATTLE

    def for_recap(self, reader: Viewpoint) -> list[StoryPart]:
        noun = story.NOUNS[self.conflict]
        return [FightBegan(story.BEGINNINGS[noun], noun)]

    def in_round(self, reader: Viewpoint) -> RoundPart:
        return RoundPart(self.scene, is_boundary=True)

    def words(self, reader: Viewpoint) -> str:
        return f"{capfirst(_with_article(self.conflict))} starts in {reader.scene(self.scene)}"


class EncounterEnded(LogEvent, frozen=True):
    kind = "EncounterEnded"
    topic = Topic.ENCOUNTERS

    scene: SceneId
    conflict: Conflict = Conflict.BATTLE
    outcome: Outcome | None = None

    def for_recap(self, reader: Viewpoint) -> list[StoryPart]:
        noun = story.NOUNS[self.conflict]
        return [FightEnded(self.outcome.in_words(noun) if self.outcome else f"The {noun} ended")]

    def in_round(self, reader: Viewpoint) -> RoundPart:
        lines = tuple(map(str, self.for_recap(reader)))
        last = self.outcome.rounds if self.outcome else 0
        return RoundPart(self.scene, lines, closes=last, is_boundary=True)

    def words(self, reader: Viewpoint) -> str:
        return f"The {self.conflict.noun} in {reader.scene(self.scene)} ends"


class ConflictChanged(LogEvent, frozen=True):
    kind = "Recast"
    topic = Topic.ENCOUNTERS

    conflict: Conflict
    scene: SceneId | None = None

    notable = True

    def highlights(self, reader: Viewpoint) -> list[str]:
        noun = story.NOUNS[self.conflict]
        return [f"It turned into {'an' if self.conflict.is_argument else 'a'} {noun}"]

    def words(self, reader: Viewpoint) -> str:
        return f"It turns into {_with_article(self.conflict)}"


class RoundStarted(LogEvent, frozen=True):
    kind = "RoundStarted"
    topic = Topic.ENCOUNTERS

    number: int
    scene: SceneId | None = None

    def in_round(self, reader: Viewpoint) -> RoundPart:
        return RoundPart(self.scene, closes=self.number - 1, is_boundary=True)

    def words(self, reader: Viewpoint) -> str:
        return f"Round {self.number} starts"


class BattleRolled(LogEvent, frozen=True):
    kind = "BattleRolled"
    topic = Topic.ENCOUNTERS
    is_roll = True

    character: CharacterId
    rolled: SubmittedRoll

    def words(self, reader: Viewpoint) -> Words:
        name = reader.character(self.character)
        rolled = self.rolled
        pool = self.rolled.pool
        approach = of_category(rolled.category) if rolled.category else APPROACHES[rolled.approach]
        if not approach.ways:
            return Words(f"{name} needs no roll: {approach.name}")
        details = [f"{pool.total}: {narration.sources(pool, reader.is_gm)}"]
        if not pool.total.rollable:
            return Words(f"{name} has no roll this round", tuple(details))
        if rolled.gift:
            details.append(f"{rolled.gift.label}: {gift_use.in_words(rolled.gift)}")
        if rolled.declines_hate and reader.is_gm:  # which would tell of the hate
            details.append("Without the Hate dice")
        against = ""
        if rolled.target and approach.aim is not TargetKind.NONE:
            preposition = "for" if approach.aim is TargetKind.HELP else "against"
            against = f" {preposition} {reader.character(rolled.target)}"
        what = "" if approach.key == "battle" else f": {approach.name}"
        real = ", with real dice" if rolled.real else ""
        return Words(f"{name} rolls {rolled.roll}{against}{real}{what}", tuple(details))


class FacesCorrected(LogEvent, frozen=True):
    kind = "FacesCorrected"
    topic = Topic.ENCOUNTERS

    character: CharacterId
    roll: Roll

    def words(self, reader: Viewpoint) -> str:
        return f"{reader.character(self.character)} corrects the dice to {self.roll}"


class Readied(LogEvent, frozen=True):
    kind = "Readied"
    topic = Topic.ENCOUNTERS

    character: CharacterId
    ready: bool

    def words(self, reader: Viewpoint) -> str:
        return f"{reader.character(self.character)} {'is ready' if self.ready else 'thinks again'}"


class DefaultsPlayed(LogEvent, frozen=True):
    kind = "DefaultsPlayed"
    topic = Topic.ENCOUNTERS

    characters: tuple[CharacterId, ...]

    def words(self, reader: Viewpoint) -> str:
        return f"Countup plays for {listed(map(reader.character, self.characters))}"


class CountStarted(LogEvent, frozen=True):
    kind = "CountStarted"
    topic = Topic.ENCOUNTERS

    number: int

    def words(self, reader: Viewpoint) -> str:
        return f"Round {self.number}: everyone has chosen"


class Joined(LogEvent, frozen=True):
    kind = "Joined"
    topic = Topic.ENCOUNTERS

    characters: tuple[CharacterId, ...]
    lost: tuple[tuple[CharacterId, Set], ...] = ()  # the PCs' sets that came too late

    def words(self, reader: Viewpoint) -> Words:
        names = listed(map(reader.character, filter(reader.sees, self.characters)))
        details = tuple(
            f"{reader.character(pc)} loses {dice}, which the count has passed"
            for pc, dice in self.lost
        )
        return Words(f"On the count from now: {names}", details)


class GiftEarned(LogEvent, frozen=True):
    """Of a house Gift, whose text may be all that it does."""

    kind = "GiftEarned"
    topic = Topic.ENCOUNTERS

    character: CharacterId
    gift: HouseGift

    def words(self, reader: Viewpoint) -> Words:
        text = f"{reader.character(self.character)} uses {self.gift.label}"
        return Words(text, (gift_use.in_words(self.gift),))


class SetsForfeited(LogEvent, frozen=True):
    kind = "SetsForfeited"
    topic = Topic.ENCOUNTERS

    character: CharacterId
    sets: tuple[Set, ...]

    def words(self, reader: Viewpoint) -> str:
        lost = listed(map(str, self.sets))
        return f"{reader.character(self.character)} loses {lost} to a collision"


class Pulled(LogEvent, frozen=True):
    kind = "Pulled"
    topic = Topic.ENCOUNTERS

    pulls: tuple[tuple[CharacterId, Pulls, tuple[Set | None, ...]], ...]

    def words(self, reader: Viewpoint) -> Words:
        details = tuple(
            f"{reader.character(gmc)}: {narration.pulled_entries(entries)} "
            f"({narration.sources(pulls, reader.is_gm)})"
            for gmc, pulls, entries in self.pulls
        )
        return Words("The GMCs pull", details)


class UseChanged(LogEvent, frozen=True):
    kind = "UseChanged"
    topic = Topic.ENCOUNTERS

    act: Act

    def words(self, reader: Viewpoint) -> str:
        plan = narration.plan(self.act, reader.character)
        return f"{reader.character(self.act.owner)} changes {self.act.set}: now {plan}"


class SetsTurned(LogEvent, frozen=True):
    kind = "SetsTurned"
    topic = Topic.ENCOUNTERS

    character: CharacterId
    target: CharacterId | None

    def words(self, reader: Viewpoint) -> str:
        how = f"turns to {reader.character(self.target)}" if self.target else "holds back"
        return f"{reader.character(self.character)} {how}"


class GroundChosen(LogEvent, frozen=True):
    kind = "GroundChosen"
    topic = Topic.ENCOUNTERS

    character: CharacterId
    stays: bool

    def words(self, reader: Viewpoint) -> str:
        how = "will not be moved" if self.stays else "will give ground"
        return f"{reader.character(self.character)} {how}"


class Counted(ToldInParts, LogEvent, frozen=True):
    kind = "Counted"
    topic = Topic.ENCOUNTERS

    number: int
    beats: tuple[Beat, ...]
    pcs: tuple[CharacterId, ...]
    gap: int | None = None  # if it has changed
    scene: SceneId | None = None

    def _outcomes(self, reader: Viewpoint) -> list[ActOutcome]:
        return [each for beat in narration.seen(self.beats, reader.sees) for each in beat.outcomes]

    def for_recap(self, reader: Viewpoint) -> Iterator[StoryPart]:
        for outcome in self._outcomes(reader):
            yield from story.of_outcome(outcome, reader, self.pcs)

    def in_round(self, reader: Viewpoint) -> RoundPart:
        told = map(narration.Narrator(reader, self.pcs).tell, self._outcomes(reader))
        lines = (". ".join(filter(None, (f"{it.who} {it.what}", it.fall))) for it in told)
        return RoundPart(self.scene, tuple(lines))

    def words(self, reader: Viewpoint) -> Words:
        beats = narration.seen(self.beats, reader.sees)
        narrator = narration.Narrator(reader, self.pcs)
        in_view = []
        details = []
        for beat in beats:
            when = ""
            if narration.shows_dice(beat, reader.sees):
                in_view.append(beat)
                when = f"{narration.moment(beat.set)}: "
            details += [f"{when}{narrator.tell(outcome)}" for outcome in beat.outcomes]
        if self.gap is not None:
            details.append(f"The gap is {yards(self.gap)}")
        return Words(f"Round {self.number}{narration.span(in_view)}", tuple(details))


class ExitTaken(LogEvent, frozen=True):
    kind = "ExitTaken"
    topic = Topic.ENCOUNTERS

    character: CharacterId
    exit: Exit | None

    notable = True

    def highlights(self, reader: Viewpoint) -> list[str]:
        how = {Exit.YIELDED: "yielded", Exit.FLED: "fled", None: "came back into it"}[self.exit]
        return [f"{reader.character(self.character)} {how}"]

    def words(self, reader: Viewpoint) -> str:
        how = {Exit.YIELDED: "yields", Exit.FLED: "flees", None: "is back in it"}[self.exit]
        return f"{reader.character(self.character)} {how}"


class Overridden(LogEvent, frozen=True):
    kind = "Overridden"
    topic = Topic.ENCOUNTERS

    character: CharacterId
    what: str

    def words(self, reader: Viewpoint) -> str:
        return f"The GM rules for {reader.character(self.character)}: {self.what}"


class GapSet(LogEvent, frozen=True):
    kind = "GapSet"
    topic = Topic.ENCOUNTERS

    feet: int

    def words(self, reader: Viewpoint) -> str:
        return f"The GM sets the gap to {yards(self.feet)}"


class Obscured(LogEvent, frozen=True):
    kind = "Obscured"
    topic = Topic.ENCOUNTERS

    on: bool

    def words(self, reader: Viewpoint) -> str:
        if self.on:
            return f"In forest or rain, a bow reaches {yards(OBSCURED_BOWSHOT)}"
        return f"In the open, a bow reaches {yards(BOWSHOT)}"


class TongueSet(LogEvent, frozen=True):
    kind = "TongueSet"
    topic = Topic.ENCOUNTERS

    tongue: str

    def words(self, reader: Viewpoint) -> str:
        return f"The talk is in {self.tongue or 'the party’s own tongue'}"


class ConsequenceSettled(LogEvent, frozen=True):
    kind = "ConsequenceSettled"
    topic = Topic.ENCOUNTERS

    winner: CharacterId
    victim: CharacterId
    sentence: ConsequenceChoice | None
    story: str = ""
    at: int | None = None  # the revision at which it was earned

    def highlights(self, reader: Viewpoint) -> list[str]:
        if self.sentence is None:
            return []
        reader = replace(reader, at=self.at or reader.at)
        names = reader.character(self.winner), reader.character(self.victim)
        return [story.consequence(self.sentence, self.story, *names)]

    def words(self, reader: Viewpoint) -> Words:
        reader = replace(reader, at=self.at or reader.at)
        winner = reader.character(self.winner)
        victim = reader.character(self.victim)
        if self.sentence is None:
            return Words(f"{victim} is spared a consequence from {winner}")
        what = narration.consequence_text(
            self.sentence if reader.is_gm else self.sentence.vague, self.story, winner
        )
        return Words(f"{victim}, at the hands of {winner}: {what}")

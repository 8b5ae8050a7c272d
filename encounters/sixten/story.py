"""What of a count-up is worth telling afterwards, in the past tense."""

from collections.abc import Collection, Iterator

from campaigns.history.story import CloseCall, Deed, Fall, StoryPart
from campaigns.history.viewpoint import UNSEEN, Viewpoint
from rules.sixten.consequences import ConsequenceChoice, ConsequenceKind
from rules.sixten.fight.outcomes import ActOutcome, ActResult, ThresholdChange
from rules.sixten.fight.state import Conflict
from rules.sixten.thresholds import Threshold

CLOSE_CALL = 3  # points left, or fewer

NOUNS = {
    Conflict.BATTLE: "fight",
    Conflict.REASON: "argument",
    Conflict.PERSUASION: "argument",
    Conflict.CHASE: "chase",
}
BEGINNINGS = {
    "fight": "A fight broke out",
    "argument": "An argument began",
    "chase": "A chase began",
}
FELLED = {Threshold.HP: "felled", Threshold.SKEP: "won over", Threshold.EQ: "overwhelmed"}
FELL = {Threshold.HP: "fell", Threshold.SKEP: "was won over", Threshold.EQ: "was overwhelmed"}


def of_outcome(outcome: ActOutcome, reader: Viewpoint, pcs: Collection[int]) -> Iterator[StoryPart]:
    act = outcome.act
    who = reader.character(act.owner)
    if outcome.mishap and (outcome.mishap.story or act.owner in pcs):
        yield collision(who, outcome.mishap.story)
        if outcome.learned:
            yield lesson(who, outcome.learned.label)
    if act.text and outcome.result is ActResult.DONE and reader.sees(act.owner):
        yield f"{who} tried something: {act.text}"
    for shift in outcome.shifts:
        if reader.sees(shift.fighter) and shift.after < shift.before:
            yield from _of_loss(shift, outcome, reader, is_pc=shift.fighter in pcs)


def collision(who: str, story: str) -> str:
    return f"Disaster struck {who}: {story}" if story else f"The dice turned on {who}"


def lesson(who: str, skill: str) -> str:
    return f"It taught {who} a point of {skill}"


def _of_loss(
    shift: ThresholdChange, outcome: ActOutcome, reader: Viewpoint, is_pc: bool
) -> Iterator[StoryPart]:
    name = reader.character(shift.fighter)
    striker = outcome.act.owner
    if not shift.after and outcome.blow and striker != shift.fighter:
        yield Deed(reader.character(striker), FELLED[shift.threshold], name, shift.fighter)
    elif not shift.after:
        yield Fall(f"{name} {FELL[shift.threshold]}", shift.fighter)
    elif is_pc and shift.after <= CLOSE_CALL:
        yield CloseCall(f"{name} was down to {shift.after} {shift.threshold.short}", shift.fighter)


def consequence(what: ConsequenceChoice, story: str, winner: str, victim: str) -> str:
    """It never says what was in a slot."""
    victim = victim.lower() if victim == UNSEEN else victim
    skill = what.skill.label if what.skill else ""
    mood = what.mood.label if what.mood else ""
    said = {
        ConsequenceKind.DEATH: f"killed {victim}",
        ConsequenceKind.LOSE_POINT: f"cost {victim} a point of {skill}",
        ConsequenceKind.CAPTURE: f"took {victim} captive",
        ConsequenceKind.EMPTY_SLOT: f"emptied one of the {skill} slots of {victim}",
        ConsequenceKind.ENTER_SLOT: f"earned the {skill.lower()} of {victim}",
        ConsequenceKind.MOOD_NOW: f"left {victim} {mood}",
        ConsequenceKind.MOOD_NEXT: f"left {victim} {mood}",
        ConsequenceKind.DISGRACE: f"ruined the reputation of {victim}",
        ConsequenceKind.OTHER: f"left a mark on {victim}",
    }[what.toll]
    return f"{winner} {said}: {story}" if story else f"{winner} {said}"

"""Stealth and Roguery against the Observation of the same round."""

from rules.sixten.dice import Set
from rules.sixten.fight import sharing
from rules.sixten.fight.beat_state import BeatState
from rules.sixten.fight.outcomes import ActOutcome, ActResult, Contest
from rules.sixten.fight.state import Fighter
from rules.sixten.fight.uses import Act, Use
from rules.sixten.skills import CategoryKind, Skill
from rules.sixten.tasks import opposed

SNEAK = "stealth"
WATCH = "spot"
SNEAKING = (CategoryKind.STEALTH, CategoryKind.ROGUERY)


def _declared_part(fighter: Fighter) -> str:
    trial = fighter.trial
    if trial and trial.field in SNEAKING:
        return SNEAK
    return WATCH if trial and trial.skill is Skill.OBSERVATION else ""


def _part(owner: Fighter, act: Act) -> str:
    """Which side of a contest a set is on, if any. A GMC does either as "something else"."""
    if act.use is not (Use.OTHER if owner.is_gmc else Use.TASK):
        return ""
    if sharing.category_of(owner, act) in SNEAKING:
        return SNEAK
    return WATCH if _declared_part(owner) == WATCH else ""


def _best(beat: BeatState, fighter: Fighter, part: str) -> Act | None:
    """Of the sets that have gone off or still will. A collision spoils them all."""
    own = [act for act in beat.start.acts or () if act.owner == fighter.id]
    if any(act.set.collides for act in own):
        return None
    outcomes = [*(each for done in beat.start.beats for each in done.outcomes), *beat.outcomes]
    went_off = [each.act for each in outcomes if each.result is ActResult.DONE]
    coming = [act for act in beat.still_to_come(fighter.id) if act.is_success]
    in_this_beat = [act for act in coming if act in beat.start.next_beat]
    later = coming[len(in_this_beat) + beat.now(fighter.id).stance.cancels :]
    live = (act for act in own if act in (*went_off, *in_this_beat, *later))
    rank = opposed.rank(beat.start.options)
    return max(
        (act for act in live if _part(fighter, act) == part),
        key=lambda act: rank(act.set),
        default=None,
    )


def judged(beat: BeatState, outcome: ActOutcome) -> ActOutcome:
    """A fighter's best set is held against the best of each foe on the other side of it."""
    fight = beat.start
    act = outcome.act
    owner = fight[act.owner]
    part = _part(owner, act)
    if not part or outcome.result is not ActResult.DONE or _best(beat, owner, part) != act:
        return outcome
    theirs = WATCH if part == SNEAK else SNEAK
    contests = []
    for foe in fight.standing:
        if fight.team(foe) == fight.team(owner) or not foe.stance.counted:
            continue
        best = _best(beat, foe, theirs)
        if best or _declared_part(foe) == theirs:
            dice: Set | None = best.set if best else None
            won = opposed.verdict(part, act.set, theirs, dice, fight.options) > 0
            contests.append(Contest(foe.id, dice, won))
    # The reading of a set that hides or seeks is only a set to beat.
    seeks = owner.approach.key == WATCH and any(not fight[each.foe].hidden for each in contests)
    lines = () if part == SNEAK or seeks else outcome.lines
    return outcome.but(contests=tuple(contests), sneaks=part == SNEAK, lines=lines)

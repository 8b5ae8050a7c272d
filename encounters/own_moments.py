"""A beat as one fighter's phone shows it: a blow to that fighter comes before all else."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from encounters.moments import BeatMoments, Moment

MOST_LINES = 4  # of what else happened in a beat


@dataclass(frozen=True)
class OwnBeat:
    beat: BeatMoments
    lead: Moment
    blows: list[Moment]  # those to the fighter that `lead` adds up, if it is one
    lines: list[str]
    more: int  # moments for which there is no line


def own_beat(beat: BeatMoments, fighter: int) -> OwnBeat:
    ranked = sorted(beat.ranked, key=lambda each: _distance(each, fighter))
    lead = ranked[0]
    blows = []
    if _is_a_blow(lead, fighter):
        blows = [each for each in beat.moments if each is lead or _adds_to(each, lead, fighter)]
    rest = [_in_a_line(each) for each in ranked[1:] if each not in blows]
    if len(blows) > 1:
        lead = _together(lead, blows)
    elif lead.to_target and lead.target and lead.target.id == fighter:
        lead = replace(lead, headline=lead.to_target)
    return OwnBeat(beat, lead, blows, rest[:MOST_LINES], len(rest[MOST_LINES:]))


def _in_a_line(moment: Moment) -> str:
    has_a_figure = moment.hurts and moment.figure
    return f"{moment.headline}: {moment.figure} {moment.unit}" if has_a_figure else moment.headline


def _is_a_blow(moment: Moment, fighter: int) -> bool:
    return moment.hurts and moment.subject is not None and moment.subject.id == fighter


def _distance(moment: Moment, fighter: int) -> int:
    if _is_a_blow(moment, fighter):
        return 0
    return 1 if any(face and face.id == fighter for face in (moment.actor, moment.target)) else 2


def _adds_to(moment: Moment, lead: Moment, fighter: int) -> bool:
    if not (_is_a_blow(moment, fighter) and moment.change and lead.change):
        return False
    have_numbers = moment.figure.isdecimal() and lead.figure.isdecimal()
    return have_numbers and moment.change.kind == lead.change.kind


def _together(lead: Moment, blows: Sequence[Moment]) -> Moment:
    bars = [each.change for each in blows if each.change]
    after = min(bars, key=lambda bar: bar.now)
    return replace(
        lead,
        figure=str(sum(int(each.figure) for each in blows)),
        change=replace(after, before=max(bar.before for bar in bars)),
    )

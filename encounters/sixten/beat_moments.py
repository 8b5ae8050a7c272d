"""The moments of each beat of a round."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from campaigns.history.viewpoint import Viewpoint
from characters.summary import CharacterSummary
from encounters.moments import BeatMoments, Distance, Face, Moment, MomentKind
from encounters.sixten.moments import MomentMaker, in_figures
from encounters.sixten.narration import Narrator
from encounters.sixten.round_store import RoundStore
from rules.sixten.fight import movement
from rules.sixten.fight.state import Fight, Fighter

if TYPE_CHECKING:
    from encounters.sixten.board import Banner, Gap


def of_round(
    battle: RoundStore,
    fight: Fight,
    narrator: Narrator,
    banners: Sequence["Banner"],
    gaps: Sequence["Gap"],
) -> Iterator[BeatMoments]:
    """`fight` is as the narrator's reader sees it."""
    if not banners:
        return
    faces = _faces(battle, fight, narrator)
    maker = MomentMaker(fight, narrator, faces)
    new_gaps = {gap.start: gap for gap in gaps}
    for beat, banner in zip(fight.beats, banners, strict=True):
        moments = [maker.moment(outcome) for outcome in beat.outcomes]
        if banner.start in new_gaps:
            moments.append(_gap(new_gaps[banner.start], fight, faces))
        yield BeatMoments(tuple(moments), banner.start, banner.end, banner.at, banner.says)


def _faces(battle: RoundStore, fight: Fight, narrator: Narrator) -> dict[int, Face]:
    reader = narrator.reader
    acts = [outcome.act for beat in fight.beats for outcome in beat.outcomes]
    wanted = {act.owner for act in acts} | {act.target for act in acts}
    wanted |= {fighter.id for fighter in movement.closest(fight) or ()}
    seen = (each for each in fight.cast if each.id in wanted and reader.sees(each.id))
    return {fighter.id: face_of(battle, fighter, reader) for fighter in seen}


def face_of(battle: RoundStore, fighter: Fighter, reader: Viewpoint) -> Face:
    character = battle.appearances[fighter.id].character
    emblem = CharacterSummary.emblem_seen(character, reader)
    card = CharacterSummary(*CharacterSummary.seen(character, reader), emblem=emblem)
    return Face.of(card, fighter.side.value)


def distance(gap: "Gap") -> Distance:
    return Distance(round(100 * gap.shown / gap.escape), gap.words, gap.goal)


def _gap(gap: "Gap", fight: Fight, faces: Mapping[int, Face]) -> Moment:
    pair = movement.closest(fight)
    figure, unit = in_figures(gap.feet) if gap.feet else ("", "caught")
    return Moment(
        kind=MomentKind.GAP,
        headline=gap.words,
        figure=figure,
        icon="hand",
        unit=unit,
        actor=faces.get(pair[0].id) if pair else None,
        target=faces.get(pair[1].id) if pair else None,
        distance=distance(gap),
    )

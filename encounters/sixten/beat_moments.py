"""The moments of each beat of a round."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from campaigns.database.kept import kept
from campaigns.history.viewpoint import Viewpoint
from characters.summary import CharacterSummary
from encounters.moments import BeatMoments, Face, Moment, MomentKind
from encounters.sixten.moments import Maximums, MomentMaker, in_figures
from encounters.sixten.narration import Narrator
from encounters.sixten.round_store import RoundStore
from rules.sixten.fight import movement
from rules.sixten.fight.outcomes import Beat
from rules.sixten.fight.state import Fight, Fighter
from rules.sixten.thresholds import Threshold

if TYPE_CHECKING:
    from encounters.sixten.board import Banner, Gap


def of_round(
    battle: RoundStore,
    fight: Fight,
    narrator: Narrator,
    banners: Sequence["Banner"],
    gaps: Sequence["Gap"],
) -> Iterator[BeatMoments]:
    """Of the beats of these `banners`. `fight` is as the narrator's reader sees it."""
    if not banners:
        return
    faces = _faces(battle, fight, narrator)
    changes = {gap.start: (before, gap) for before, gap in pairwise(gaps)}
    for banner in banners:
        beat = fight.beats[banner.start - 1]
        named = {pk for each in beat.outcomes for pk in (each.act.owner, each.act.target)}
        in_it = {pk: face for pk, face in faces.items() if pk in named}
        moments = list(_moments(narrator, beat, in_it, _maximums(fight, beat)))
        if banner.start in changes:
            before, gap = changes[banner.start]
            moments.append(_gap(before, gap, fight, narrator, faces))
        yield BeatMoments(tuple(moments), banner.start, banner.end, banner.at, banner.says)


@kept
def _moments(
    narrator: Narrator, beat: Beat, faces: Mapping[int, Face], maximums: Maximums
) -> tuple[Moment, ...]:
    return tuple(map(MomentMaker(narrator, faces, maximums).moment, beat.outcomes))


def _maximums(fight: Fight, beat: Beat) -> Maximums:
    found: dict[int, dict[Threshold, int]] = defaultdict(dict)
    for shift in (shift for each in beat.outcomes for shift in each.shifts):
        track = fight[shift.fighter].sheet.thresholds[shift.threshold]
        found[shift.fighter][shift.threshold] = track.most
    return found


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


def _gap(
    before: "Gap", gap: "Gap", fight: Fight, narrator: Narrator, faces: Mapping[int, Face]
) -> Moment:
    pair = movement.closest(fight)
    assert pair, "There is a gap only between two who are in view."
    pursuer, quarry = (fighter.id for fighter in pair)
    figure, unit = in_figures(gap.feet)
    return Moment(
        kind=MomentKind.GAP,
        headline=_how_it_goes(before, gap, narrator.name(pursuer), narrator.name(quarry)),
        figure=figure if gap.feet else "",
        icon="hand",
        unit=f"{unit} apart" if gap.feet else "caught",
        actor=faces[pursuer],
        target=faces[quarry],
    )


def _how_it_goes(before: "Gap", gap: "Gap", pursuer: str, quarry: str) -> str:
    if not gap.feet:
        return f"{pursuer} catches {quarry}"
    if gap.feet >= gap.escape:
        return f"{quarry} gets away"
    if gap.feet == before.feet:
        return f"{pursuer} keeps pace"
    return f"{pursuer} gains on {quarry}" if gap.feet < before.feet else f"{quarry} pulls ahead"

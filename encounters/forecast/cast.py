"""Who would fight in a scene, and who would not."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Campaign
from characters.models import Character
from characters.summary import CharacterSummary
from rules.abilities import abilities_of
from rules.forecast import why_unplayed
from rules.sides import Side
from rules.wording import listed
from scenes.models import Absence, Appearance, Scene, Status
from scenes.sides import staying_out


@dataclass(frozen=True)
class ExpectedCast:
    scene: Scene
    fighting: list[Appearance]
    absent: list[Appearance]
    neutral: list[Appearance]
    away: list[Appearance]  # those of the roster who have left a scene that is open


@dataclass(frozen=True)
class FighterLine:
    """Everyone is under their own name, since only a GM sees a forecast."""

    card: CharacterSummary
    side: Side
    how: str  # the attack and the armor
    abilities: list[str]  # those that are played
    cue: str = ""


def expected_in(scene: Scene) -> ExpectedCast:
    cast = list(Appearance.of(scene.campaign).filter(scene=scene))
    missing = _missing(scene)
    absent = [each for each in cast if each.character_id in missing and not each.entered]
    neutral = staying_out(scene, cast)
    able = [each for each in cast if not (each.character.sheet.fate or each in absent)]
    here = [each for each in able if each.present or not scene.is_open]
    return ExpectedCast(
        scene,
        fighting=[each for each in here if each not in neutral],
        absent=absent,
        neutral=[each for each in here if each in neutral],
        away=[each for each in able if not (each in here or each.character.is_extra)],
    )


def _missing(scene: Scene) -> set[int]:
    """An absence lasts one game session, so a later one's scene expects everybody, unless it is
    the next to be played."""
    is_next = Scene.objects.filter(campaign=scene.campaign, status=Status.PLANNED).first() == scene
    its_own = Absence.objects.filter(session=scene.session_id)
    absences = Absence.current(scene.campaign, scene.session) if is_next else its_own
    return set(absences.values_list("character", flat=True))


def cards_of(campaign: Campaign, characters: Iterable[Character]) -> dict[int, CharacterSummary]:
    reader = Viewpoint(campaign, is_gm=True)
    return {
        each.pk: CharacterSummary(*CharacterSummary.seen(each, reader), emblem=each.emblem)
        for each in characters
    }


def names_of(appearances: Iterable[Appearance]) -> str:
    return listed(each.character.name for each in appearances)


def left_out_in_any_game(cast: ExpectedCast) -> list[str]:
    lines = []
    if cast.away:
        lines.append(f"{names_of(cast.away)}: not in this scene now.")
    if cast.neutral:
        lines.append(f"{names_of(cast.neutral)}: neutral in this scene.")
    owners = defaultdict(list)
    for each in cast.fighting:
        for ability in abilities_of(each.character.sheet):
            if reason := why_unplayed(ability):
                owners[ability.name, reason].append(each)
    lines += [f"“{name}” of {names_of(who)}: {reason}." for (name, reason), who in owners.items()]
    if masked := [each for each in cast.fighting if each.is_masked]:
        lines.append(f"The hiding or disguise of {names_of(masked)}: all fight in the open.")
    return lines

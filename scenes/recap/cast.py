"""Who was in each scene, as the table first saw them there."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from campaigns.history.events import event_of
from campaigns.history.viewpoint import Viewpoint
from characters.models import Character
from notes.links import is_linkable
from notes.markup import quoted
from scenes.events import Revealed
from scenes.models import Absence, Appearance, GameSession, Scene
from scenes.recap.prose import Written, by_stem, joined, link
from scenes.whereabouts import Whereabouts


class Seen(NamedTuple):
    character: Character
    alias: str

    @property
    def name(self) -> str:
        return self.alias or self.character.name


def by_scene(
    session: GameSession, scenes: list[Scene], whereabouts: Whereabouts
) -> dict[int, list[Seen]]:
    """Whoever was revealed later is left to the sentence that tells of it."""
    entered = Appearance.objects.filter(scene__in=scenes, entered__isnull=False)
    absent = set(Absence.objects.filter(session=session).values_list("character", flat=True))
    carried = {scene.pk for scene in scenes if scene.is_carried_into(session)}
    reveals = _reveals(session, whereabouts)
    casts = defaultdict(list)
    for each in entered.select_related("character"):
        was_in = whereabouts.scenes_since(each.character_id, session.started or 0)
        is_missed = each.scene_id in carried and each.character_id in absent
        alias = _first_alias(session, each, reveals[each.scene_id, each.character_id])
        if each.scene_id in was_in and not is_missed and alias is not None:
            casts[each.scene_id].append(Seen(each.character, alias))
    return casts


def _reveals(
    session: GameSession, whereabouts: Whereabouts
) -> dict[tuple[int | None, int], list[Revealed]]:
    """By scene and character."""
    entries = session.campaign.entries.filter(
        kind=Revealed.kind, revision__gte=session.started or 0, secret=False, undone=None
    )
    found = defaultdict(list)
    for entry in entries.defer("changes").order_by("pk"):
        event = event_of(entry)
        assert isinstance(event, Revealed)
        found[whereabouts.scene_of(event.character, entry.revision), event.character].append(event)
    return found


def _first_alias(session: GameSession, cast: Appearance, reveals: list[Revealed]) -> str | None:
    """None, for one who was not to be seen."""
    if reveals:
        return reveals[0].alias or None
    mask = Viewpoint(session.campaign, is_gm=False, at=cast.entered).mask(cast.character_id)
    if mask and mask.hidden:
        return None if cast.hidden else cast.alias
    return mask.alias if mask else ""


def met_before(session: GameSession, casts: dict[int, list[Seen]]) -> set[str]:
    """Those of the casts whom the table saw undisguised in an earlier game session."""
    names = {it.character.pk: it.name for seen in casts.values() for it in seen if not it.alias}
    earlier = Appearance.objects.filter(
        character__in=names, character__is_gmc=True, entered__lt=session.started or 0
    )
    return {
        names[character]
        for character, entered in earlier.values_list("character", "entered")
        if not Viewpoint(session.campaign, is_gm=False, at=entered).mask(character)
    }


def _place_link(title: str) -> str:
    """In the middle of a sentence, “The ford” is “the ford”."""
    if title.startswith("The ") and is_linkable(title):
        return f"[[{title}|the {title.removeprefix('The ')}]]"
    return link(title)


def _names(cast: list[Seen]) -> str:
    """The disguised come last, by name, or their place in the list would tell who they are."""
    open_faced = [each.character for each in cast if not each.alias]
    with_pages = {each.name for each in open_faced if not each.is_extra}
    aliases = sorted(each.alias for each in cast if each.alias)
    names = by_stem(each.name for each in open_faced)
    linked = [link(name) if name in with_pages else quoted(name) for name in names]
    return joined([*linked, *map(quoted, by_stem(aliases))])


def opening(
    cast: list[Seen], place: str, whole_party: int, is_carried: bool, earlier: set[str]
) -> Iterator[Written]:
    """`earlier` has the names of those in the scenes before."""
    pcs = [each for each in cast if not each.character.is_gmc]
    gmcs = [each for each in cast if each.character.is_gmc]
    known = [each for each in gmcs if each.name in earlier]
    new = [each for each in gmcs if each.name not in earlier]
    is_everyone = len(pcs) == whole_party > 1
    who = "The party" if is_everyone else _names(pcs)
    was = "was" if is_everyone or len(pcs) == 1 else "were"
    at = f" at {_place_link(place)}" if place else ""
    if pcs and gmcs and is_carried:
        yield Written(f"{who} {was} still with {_names(gmcs)}{at}")
    elif pcs and known:
        others = f", along with {_names(new)}" if new else ""
        yield Written(f"{who} met {_names(known)} again{at}{others}")
    elif pcs and new:
        yield Written(f"{who} met {_names(new)}{at}")
    elif pcs and (place or not is_everyone):
        yield Written(f"{who} {was}{at or ' there'}")
    elif gmcs:
        yield Written(f"{_names(gmcs)} {'was' if len(gmcs) == 1 else 'were'}{at or ' there'}")

"""A first draft of a game session's recap, from what the table saw of the log."""

from collections import defaultdict
from collections.abc import Sequence

from campaigns.history.events import event_of
from campaigns.history.viewpoint import Viewpoint
from characters.models import Character
from notes.links import is_linkable
from notes.markup import quoted
from notes.models import MAX_TEXT
from rules.wording import listed
from scenes.models import Absence, Appearance, GameSession, Scene
from scenes.whereabouts import Whereabouts


def _link(name: str) -> str:
    return f"[[{name}]]" if is_linkable(name) else quoted(name)


def draft(session: GameSession, party: Sequence[Character], xp: int) -> str:
    scenes = [scene for scene in Scene.of(session) if scene.started]
    whereabouts = Whereabouts(session.campaign, scenes)
    highlights = _highlights_by_scene(session, scenes, whereabouts)
    lines = highlights[None]
    for scene in scenes:
        continued = ", continued" if scene.is_carried_into(session) else ""
        lines += ["", f"## {quoted(scene.title)}{continued}", ""]
        lines += _cast(scene, session, whereabouts)
        lines += highlights[scene.pk]
    if party and xp:
        lines += ["", f"**{xp} XP** for {listed(_link(pc.name) for pc in party)}."]
    return "\n".join(lines).strip().replace("\n\n\n", "\n\n")[:MAX_TEXT]


def _highlights_by_scene(
    session: GameSession, scenes: list[Scene], whereabouts: Whereabouts
) -> dict[int | None, list[str]]:
    """What happens between scenes goes with the one before, or under None if there is none."""
    campaign = session.campaign
    viewpoint = Viewpoint(campaign, is_gm=False)
    entries = campaign.entries.filter(revision__gte=session.started or 0, secret=False, undone=None)
    lines: dict[int | None, list[str]] = defaultdict(list)
    scene = next((each.pk for each in scenes if each.is_carried_into(session)), None)
    for entry in entries.defer("changes").order_by("pk"):
        event = event_of(entry)
        scene = whereabouts.scene_of_event(event, entry.revision) or scene
        lines[scene] += [f"- {quoted(said)}." for said in event.highlights(viewpoint.as_of(entry))]
    return lines


def _cast(scene: Scene, session: GameSession, whereabouts: Whereabouts) -> list[str]:
    seen = Appearance.objects.filter(scene=scene, entered__isnull=False, hidden=False)
    if scene.is_carried_into(session):
        seen = seen.exclude(
            character__in=Absence.objects.filter(session=session).values("character")
        )
    names = [
        quoted(each.alias) if each.alias else _link(each.character.name)
        for each in seen.filter(character__is_extra=False).select_related("character")
        if scene.pk in whereabouts.scenes_since(each.character_id, session.started or 0)
    ]
    return [f"With {listed(names)}.", ""] if names else []

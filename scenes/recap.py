"""A first draft of a game session's recap, from what the table saw and what the GM noted."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Max, Q

from campaigns import extensions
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
    public = Q(revision__gte=session.started or 0, secret=False)
    entries = campaign.entries.filter(public | _written_for(session), undone=None)
    lines: dict[int | None, list[str]] = defaultdict(list)
    scene = next((each.pk for each in scenes if each.is_carried_into(session)), None)
    for entry in entries.defer("changes").order_by("pk"):
        event = event_of(entry)
        scene = whereabouts.scene_of_event(event, entry.revision) or scene
        lines[scene] += map(_bullet, event.highlights(viewpoint.as_of(entry)))
    return lines


def _written_for(session: GameSession) -> Q:
    """What the GM has noted since the game session before, even ahead of the first scene."""
    kinds = [kind for kind, each in extensions.event_types.items() if each.is_written_for_recap]
    ends = GameSession.objects.filter(campaign=session.campaign, ended__lte=session.started or 0)
    return Q(kind__in=kinds, revision__gt=ends.aggregate(last=Max("ended", default=0))["last"])


def _bullet(said: str) -> str:
    return f"- {quoted(said)}{'' if said.endswith(('.', '!', '?', '…')) else '.'}"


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

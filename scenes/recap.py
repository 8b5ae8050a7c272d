"""A first draft of a game session's recap, from what the table saw of the log."""

from collections.abc import Sequence

from campaigns.history.events import event_of
from campaigns.history.viewpoint import Viewpoint
from characters.models import Character
from notes.links import is_linkable
from notes.markup import quoted
from notes.models import MAX_TEXT
from rules.wording import listed
from scenes.events import SceneStarted
from scenes.models import Appearance, GameSession, Scene


def _link(name: str) -> str:
    return f"[[{name}]]" if is_linkable(name) else quoted(name)


def draft(session: GameSession, party: Sequence[Character], xp: int) -> str:
    campaign = session.campaign
    lines = []
    viewpoint = Viewpoint(campaign, is_gm=False)
    entries = campaign.entries.filter(revision__gte=session.started or 0, secret=False, undone=None)
    for scene in Scene.of(session):
        if scene.is_carried_into(session):
            lines += ["", f"## {quoted(scene.title)}, continued", "", *_cast(scene.pk)]
    for entry in entries.defer("changes").order_by("pk"):
        event = event_of(entry)
        if isinstance(event, SceneStarted):
            lines += ["", f"## {quoted(viewpoint.name('scene', event.scene))}", ""]
            lines += _cast(event.scene)
        lines += [f"- {quoted(said)}." for said in event.highlights(viewpoint.as_of(entry))]
    if party and xp:
        lines += ["", f"**{xp} XP** for {listed(_link(pc.name) for pc in party)}."]
    return "\n".join(lines).strip().replace("\n\n\n", "\n\n")[:MAX_TEXT]


def _cast(scene: int) -> list[str]:
    seen = Appearance.objects.filter(scene=scene, entered__isnull=False, hidden=False)
    names = [
        quoted(each.alias) if each.alias else _link(each.character.name)
        for each in seen.filter(character__is_extra=False).select_related("character")
    ]
    return [f"With {listed(names)}.", ""] if names else []

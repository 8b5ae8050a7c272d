"""Files all that the table saw under the scene that it happened in."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from django.db.models import Max, Q

from campaigns import extensions
from campaigns.history.events import event_of
from campaigns.history.story import FightBegan
from campaigns.history.viewpoint import Viewpoint
from characters.models import Character
from notes.markup import quoted
from notes.models import MAX_TEXT, Audience, Note
from rules.wording import listed
from scenes.models import GameSession, Scene, SceneTie
from scenes.recap import cast, pages
from scenes.recap.prose import Part, jotted, link, paragraphs
from scenes.whereabouts import Whereabouts

RULE = "---"  # between the story and its XP


def draft(session: GameSession, party: Sequence[Character], xp: int) -> str:
    scenes = [scene for scene in Scene.of(session) if scene.started]
    whereabouts = Whereabouts(session.campaign, scenes)
    story = _story_by_scene(session, scenes, whereabouts)
    casts = cast.by_scene(session, scenes, whereabouts)
    pcs = {it.character.pk for seen in casts.values() for it in seen if not it.character.is_gmc}
    shared = Note.objects.filter(audience=Audience.EVERYONE)
    known = shared.filter(pk__in=[scene.place_id or 0 for scene in scenes])
    places = dict(known.values_list("pk", "title"))
    blocks = list(paragraphs(story[None]))
    earlier = cast.met_before(session, casts)
    for scene in scenes:
        is_carried = scene.is_carried_into(session)
        if is_carried and len(scenes) > 1 and not (story[scene.pk] or scene.is_open):
            continue  # it was only closed
        place = places.get(scene.place_id or 0, "")
        opening = cast.opening(casts[scene.pk], place, len(pcs), is_carried, earlier)
        parts = [*opening, *story[scene.pk], *_cliffhanger(scene, story[scene.pk])]
        blocks += [f"## {quoted(scene.title)}{', continued' * is_carried}", *paragraphs(parts)]
        earlier |= {each.name for each in casts[scene.pk]}
    if party and xp:
        each = " each" if len(party) > 1 else ""
        blocks += [RULE, f"{listed(link(pc.name) for pc in party)} earned **{xp} XP**{each}."]
    return "\n\n".join(blocks)[:MAX_TEXT]


def _story_by_scene(
    session: GameSession, scenes: list[Scene], whereabouts: Whereabouts
) -> dict[int | None, list[Part]]:
    """What happens between scenes goes with the one before, and what comes first with the first."""
    campaign = session.campaign
    viewpoint = Viewpoint(campaign, is_gm=False)
    public = Q(revision__gte=session.started or 0, secret=False)
    entries = campaign.entries.filter(public | _written_for(session), undone=None)
    on_pages = list(pages.told(session))
    ties = set(SceneTie.objects.filter(scene__in=scenes).values_list("scene", "note"))
    story: dict[int | None, list[Part]] = defaultdict(list)
    scene = scenes[0].pk if scenes else None

    def catch_up(until: float) -> None:
        """With the party split, a page goes to the open scene that it was prepared for."""
        while on_pages and on_pages[0][0] < until:
            revision, note, sentence = on_pages.pop(0)
            tied = (it.pk for it in scenes if (it.pk, note) in ties and _was_open(it, revision))
            story[next(tied, scene)].append(sentence)

    for entry in entries.defer("changes").order_by("pk"):
        catch_up(entry.revision)
        event = event_of(entry)
        scene = whereabouts.scene_of_event(event, entry.revision) or scene
        parts = event.for_recap(viewpoint.as_of(entry))
        story[scene] += map(jotted, map(str, parts)) if event.is_written_for_recap else parts
    catch_up(float("inf"))
    return story


def _was_open(scene: Scene, revision: int) -> bool:
    return (scene.started or 0) <= revision <= (scene.ended or revision)


def _written_for(session: GameSession) -> Q:
    """What the GM has noted since the game session before, even ahead of the first scene."""
    kinds = [kind for kind, each in extensions.event_types.items() if each.is_written_for_recap]
    ends = GameSession.objects.filter(campaign=session.campaign, ended__lte=session.started or 0)
    return Q(kind__in=kinds, revision__gt=ends.aggregate(last=Max("ended", default=0))["last"])


def _cliffhanger(scene: Scene, parts: list[Part]) -> Iterator[str]:
    if any(is_running(scene) for is_running in extensions.in_encounter):
        nouns = [each.noun for each in parts if isinstance(each, FightBegan)] or ["encounter"]
        yield f"The {nouns[-1]} was still going on when the game session ended"

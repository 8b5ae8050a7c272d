"""Files all that the table saw under the scene that it happened in."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from django.db.models import Max, Q

from campaigns import extensions
from campaigns.history.events import event_of
from campaigns.history.story import FightBegan, FightEnded
from campaigns.history.viewpoint import Viewpoint
from characters.models import Character
from notes.markup import quoted
from notes.models import MAX_TEXT, Audience, Note
from rules.wording import listed
from scenes.models import Absence, Appearance, GameSession, Scene, SceneTie
from scenes.recap import pages
from scenes.recap.prose import Part, Written, by_stem, joined, link, paragraphs
from scenes.whereabouts import Whereabouts

RULE = "---"  # between the story and its XP


def draft(session: GameSession, party: Sequence[Character], xp: int) -> str:
    scenes = [scene for scene in Scene.of(session) if scene.started]
    whereabouts = Whereabouts(session.campaign, scenes)
    story = _story_by_scene(session, scenes, whereabouts)
    casts = _casts(session, scenes, whereabouts)
    pcs = {it.character_id for cast in casts.values() for it in cast if not it.character.is_gmc}
    shared = Note.objects.filter(audience=Audience.EVERYONE)
    known = shared.filter(pk__in=[scene.place_id or 0 for scene in scenes])
    places = dict(known.values_list("pk", "title"))
    blocks = list(paragraphs(story[None]))
    for scene in scenes:
        continued = ", continued" if scene.is_carried_into(session) else ""
        opening = _opening(casts[scene.pk], places.get(scene.place_id or 0, ""), len(pcs))
        parts = [*opening, *story[scene.pk], *_cliffhanger(story[scene.pk])]
        blocks += [f"## {quoted(scene.title)}{continued}", *paragraphs(parts)]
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
        story[scene] += event.for_recap(viewpoint.as_of(entry))
    catch_up(float("inf"))
    return story


def _was_open(scene: Scene, revision: int) -> bool:
    return (scene.started or 0) <= revision <= (scene.ended or revision)


def _written_for(session: GameSession) -> Q:
    """What the GM has noted since the game session before, even ahead of the first scene."""
    kinds = [kind for kind, each in extensions.event_types.items() if each.is_written_for_recap]
    ends = GameSession.objects.filter(campaign=session.campaign, ended__lte=session.started or 0)
    return Q(kind__in=kinds, revision__gt=ends.aggregate(last=Max("ended", default=0))["last"])


def _casts(
    session: GameSession, scenes: list[Scene], whereabouts: Whereabouts
) -> dict[int, list[Appearance]]:
    """Those whom the table saw in each scene, in this game session."""
    seen = Appearance.objects.filter(scene__in=scenes, entered__isnull=False, hidden=False)
    absent = set(Absence.objects.filter(session=session).values_list("character", flat=True))
    carried = {scene.pk for scene in scenes if scene.is_carried_into(session)}
    casts = defaultdict(list)
    for each in seen.select_related("character"):
        was_in = whereabouts.scenes_since(each.character_id, session.started or 0)
        is_missed = each.scene_id in carried and each.character_id in absent
        if each.scene_id in was_in and not is_missed:
            casts[each.scene_id].append(each)
    return casts


def _names(cast: list[Appearance]) -> str:
    """The disguised come last, by name, or their place in the list would tell who they are."""
    open_faced = [each.character for each in cast if not each.alias]
    with_pages = {each.name for each in open_faced if not each.is_extra}
    aliases = sorted(each.alias for each in cast if each.alias)
    names = by_stem(each.name for each in open_faced)
    linked = [link(name) if name in with_pages else quoted(name) for name in names]
    return joined([*linked, *map(quoted, by_stem(aliases))])


def _opening(cast: list[Appearance], place: str, whole_party: int) -> Iterator[Written]:
    pcs = [each for each in cast if not each.character.is_gmc]
    gmcs = [each for each in cast if each.character.is_gmc]
    is_everyone = len(pcs) == whole_party > 1
    who = "The party" if is_everyone else _names(pcs)
    at = f" at {link(place)}" if place else ""
    if pcs and gmcs:
        yield Written(f"{who} met {_names(gmcs)}{at}")
    elif pcs and (place or not is_everyone):
        verb = "was" if is_everyone or len(pcs) == 1 else "were"
        yield Written(f"{who} {verb}{at or ' there'}")
    elif gmcs:
        yield Written(f"{_names(gmcs)} {'was' if len(gmcs) == 1 else 'were'}{at or ' there'}")


def _cliffhanger(parts: list[Part]) -> Iterator[str]:
    turns = [each for each in parts if isinstance(each, FightBegan | FightEnded)]
    if turns and isinstance(turns[-1], FightBegan):
        yield f"The {turns[-1].noun} was still going on when the game session ended"

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from campaigns import access, games
from campaigns.access import GM, seated
from campaigns.clock import clock_of
from campaigns.forms import OnceForm, SwitchForm
from campaigns.live.pages import Page, live
from campaigns.models import Campaign, Seat
from campaigns.web.context import Context, variables
from campaigns.web.responses import action, cleaned
from characters.access import living_pcs
from characters.game import sheets_of
from characters.models import Character
from notes.access import titled
from notes.links import LinkIndex, with_links
from notes.models import Note, PageKind, Part
from scenes import forms
from scenes.actions import sessions
from scenes.game import scenes_of
from scenes.models import Appearance, GameSession, Scene, SceneTie, Status
from scenes.script import place_of, with_places


@action(GM)
def add(request: HttpRequest, seat: Seat) -> HttpResponse:
    session = sessions.add_session(seat, cleaned(OnceForm(request.POST))["key"])
    return HttpResponseClientRedirect(session.get_absolute_url())


@action(GM)
def rename(request: HttpRequest, seat: Seat, session_id: int) -> None:
    session = access.get(seat, GameSession, session_id)
    sessions.rename_session(seat, session, **cleaned(forms.SessionForm(request.POST)))


@action(GM)
def delete(request: HttpRequest, seat: Seat, session_id: int) -> None:
    sessions.delete_session(seat, access.get(seat, GameSession, session_id))


@action(GM)
def mark_absent(request: HttpRequest, seat: Seat, character_id: int) -> None:
    pc = access.get(seat, Character, character_id)
    sessions.mark_absent(seat, pc, **cleaned(SwitchForm(request.POST)))


@dataclass(frozen=True)
class WrapUpPage(Context):
    session: GameSession
    xp: int
    party: list[tuple[Character, bool]]  # each with whether the PC was there
    unplayed: Iterable[Scene]
    open: Iterable[Scene]


@live(GM)
def wrap_up(request: HttpRequest, seat: Seat, session_id: int) -> Page:
    session = access.get(seat, GameSession, session_id)
    context = WrapUpPage(
        session=session,
        xp=sheets_of(seat.campaign).session_xp,
        party=sessions.attendance(session),
        unplayed=Scene.objects.filter(session=session, status=Status.PLANNED),
        open=Scene.objects.filter(campaign=seat.campaign, status=Status.OPEN),
    )
    return Page(f"End {session}", "downtime", "scenes/wrap_up.html", context)


@action(GM)
def end(request: HttpRequest, seat: Seat, session_id: int) -> HttpResponse:
    session = access.get(seat, GameSession, session_id)
    values = cleaned(forms.EndForm(request.POST))
    party = living_pcs(seat, values["who"])
    recap = sessions.end_session(seat, session, party, values["xp"], "pause" in request.POST)
    return HttpResponseClientRedirect(reverse("edit_note", args=[seat.campaign_id, recap]))


@dataclass(frozen=True)
class PrintedScene:
    scene: Scene
    number: int
    aloud: str
    gm_notes: str
    pcs: list[Appearance]
    gmcs: list[object]  # the game's own stat blocks
    facts: Sequence[str] = ()  # its kind, place and date
    ties: Sequence[tuple[str, str]] = ()  # the kind and title of each handout and thread


@dataclass(frozen=True)
class PrintedSession(Context):
    campaign: Campaign
    session: GameSession
    rows: list[PrintedScene]


@seated(GM)
@require_safe
def printed(request: HttpRequest, seat: Seat, session_id: int) -> HttpResponse:
    session = access.get(seat, GameSession, session_id)
    context = PrintedSession(seat.campaign, session, _printed_scenes(seat, session))
    template = games.of(seat.campaign).template("scenes/printed.html")
    return render(request, template, variables(context))


def _printed_scenes(seat: Seat, session: GameSession) -> list[PrintedScene]:
    campaign = seat.campaign
    scenes = [each for each in with_places(seat, session) if each.status != Status.SKIPPED]
    numbers = Scene.numbers(campaign.pk)
    casts = defaultdict(list)
    for appearance in Appearance.counting().filter(scene__in=scenes):
        if not appearance.is_void:
            casts[appearance.scene_id].append(appearance)
    index = LinkIndex(seat)
    about = Note.objects.filter(
        campaign=campaign, kind="scene", subject__in=[each.pk for each in scenes]
    )
    texts = {
        (note.subject, note.part): index.html_of(note.text, note) for note in with_links(about)
    }
    stat_block = scenes_of(campaign).stat_block
    calendar = clock_of(campaign).calendar
    ties = defaultdict(list)
    tied = SceneTie.objects.filter(scene__in=scenes, note__in=titled(seat)).order_by("pk")
    for scene_id, kind, title in tied.values_list("scene", "note__page_kind", "note__title"):
        ties[scene_id].append((PageKind(kind).label, title))

    def facts(scene: Scene) -> list[str]:
        date = "" if scene.dated is None else calendar.in_words(scene.dated)
        return list(filter(None, (scene.get_kind_display(), place_of(scene), date)))

    return [
        PrintedScene(
            scene=scene,
            number=numbers[scene.pk],
            aloud=texts.get((scene.pk, Part.ALOUD), ""),
            gm_notes=texts.get((scene.pk, Part.NOTES), ""),
            pcs=[each for each in casts[scene.pk] if not each.character.is_gmc],
            gmcs=[stat_block(each, campaign) for each in casts[scene.pk] if each.character.is_gmc],
            facts=facts(scene),
            ties=ties[scene.pk],
        )
        for scene in scenes
    ]

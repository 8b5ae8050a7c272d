"""Who is who, cut to one viewer.

A face never changes with a disguise. If it did, it would tell that its owner is wearing one.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.urls import reverse

from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Picture, Seat
from campaigns.search_text import name_order
from characters.access import known_to
from characters.models import Character
from characters.summary import CharacterSummary
from encounters.models import Encounter
from notes.access import titled
from notes.icons import FOLDER, icon_of
from notes.models import Audience, Note, PageKind
from people.ends import End
from rules.sides import Side
from scenes.models import Appearance, MaskPeriod, SceneKind

NOTE_FIELDS = (
    *("campaign", "title", "subtitle", "page_kind", "audience"),
    *("icon", "status", "emblem", "cover"),
)


@dataclass(frozen=True)
class Face:
    """A character, or a note that is drawn beside characters. `people/_face.html` shows one."""

    end: End
    name: str
    role: str
    url: str
    side: str  # party, foes or others, which gives the emblem its outline
    portrait: str = ""
    emblem: str = ""  # the one that was chosen, if any
    icon: str = ""  # of a note that is not a person, in place of an emblem
    is_secret: bool = False  # for the GM: the table does not know of it


def cast(seat: Seat) -> QuerySet[Character]:
    """Those who have a page that the seat may open."""
    return known_to(seat).filter(is_extra=False)


def faces_for(seat: Seat, characters: Iterable[Character]) -> list[Face]:
    """Of these, the ones whom the seat knows, in the same order and by their true names.

    So do not give it a scene's cast for a player: someone known may be there in disguise.
    """
    known = [each for each in characters if seat.is_gm or each.met or not each.is_gmc]
    sides = sides_of(seat, [each.pk for each in known if each.is_gmc])
    unmasked = Viewpoint(seat.campaign, is_gm=True)
    return [
        _character_face(seat, each, unmasked, sides.get(each.pk, "others"))
        for each in known
        if not each.deleted_at and (seat.is_gm or not each.is_extra)
    ]


def _character_face(seat: Seat, character: Character, unmasked: Viewpoint, side: str) -> Face:
    card = CharacterSummary(*CharacterSummary.seen(character, unmasked))
    return Face(
        end=End.of(character),
        name=card.name,
        role=character.role,
        url=reverse("person", args=[seat.campaign_id, character.pk]),
        side=side if character.is_gmc else "party",
        portrait=card.portrait,
        emblem=character.emblem,
        is_secret=character.is_gmc and not character.met,
    )


def sides_of(seat: Seat, gmcs: Collection[int]) -> dict[int, str]:
    """Whose side each takes in their latest fight. The table knows only of those that it saw."""
    fought = Exists(Encounter.objects.filter(scene=OuterRef("scene")))
    fights = Appearance.counting().filter(character=OuterRef("pk"), onlooker=False)
    if seat.is_gm:
        fights = fights.filter(fought | Q(scene__kind=SceneKind.FIGHT))
    else:
        fights = fights.filter(fought, entered__isnull=False, hidden=False, alias="")
    last = Subquery(fights.order_by(F("entered").desc(nulls_last=True), "pk").values("pk")[:1])
    # With no ids Django would skip the query, and a page's count of them would vary.
    latest = Character.objects.filter(pk__in=gmcs or [0]).annotate(last=last).values("last")
    plans = Appearance.objects.filter(pk__in=latest).order_by().values_list("character", "plan")
    outlines = {Side.PARTY: "party", Side.FOES: "foes"}
    return {pk: outlines.get(plan.side or Side.FOES, "others") for pk, plan in plans}


def kind_of(page_kind: str, icon: str) -> str:
    """A folder of people is nobody, and one of handouts is nothing to remember."""
    is_folder = icon == FOLDER and page_kind in (PageKind.PERSON, PageKind.HANDOUT)
    return PageKind.NOTE if is_folder else page_kind


def pages_among(seat: Seat, ids: Collection[int]) -> QuerySet[Note]:
    """Those that the seat may read, with what a face needs."""
    # With no ids Django would skip the query, and a page's count of them would vary.
    notes = titled(seat).filter(pk__in=ids or [0]).only(*NOTE_FIELDS)
    covers = Picture.objects.filter(pk=OuterRef("cover"), deleted_at=None)
    return notes.annotate(has_cover=Exists(covers))


def note_face(seat: Seat, note: Note) -> Face:
    """For a note from `pages_among`."""
    kind = PageKind(kind_of(note.page_kind, note.icon))
    is_person = kind is PageKind.PERSON
    has_portrait = is_person and vars(note)["has_cover"]
    return Face(
        end=End.of(note),
        name=note.title,
        role=note.subtitle or ("" if is_person else kind.label),
        url=note.get_absolute_url(),
        side="others",
        portrait=reverse("small_picture", args=[note.campaign_id, note.cover_id])
        if has_portrait
        else "",
        emblem=note.emblem,
        icon="" if is_person else icon_of(kind, note.icon, note.status),
        is_secret=seat.is_gm and note.audience == Audience.GM,
    )


def faces_at(seat: Seat, ends: Iterable[End]) -> dict[End, Face]:
    """Those of them that the seat may know of."""
    ends = list(ends)
    characters = cast(seat).filter(pk__in={each.character_id or 0 for each in ends} or [0])
    notes = pages_among(seat, {each.note_id or 0 for each in ends})
    faces = faces_for(seat, characters)
    faces += [note_face(seat, note) for note in notes]
    return {face.end: face for face in faces}


def strangers(seat: Seat) -> list[str]:
    """The aliases under which the table has seen someone. Nothing else of them is known."""
    periods = MaskPeriod.objects.filter(
        Q(end=None) | Q(end__gt=F("start")),
        campaign=seat.campaign_id,
        scene__isnull=False,
        hidden=False,
        alias__gt="",
    )
    return sorted(periods.order_by().values_list("alias", flat=True).distinct(), key=name_order)

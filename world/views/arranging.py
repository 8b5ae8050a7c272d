"""Moving pages, sorting them into kinds, sharing a branch, and taking any of that back."""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from campaigns.access import GM, PEOPLE, seated
from campaigns.errors import Stale
from campaigns.models import Seat
from campaigns.search_text import SearchQuery
from campaigns.web.responses import action, cleaned, seated_page
from notes import memory, nesting
from notes.links import LinkIndex
from notes.models import Audience, PageKind
from rules.errors import RuleError
from rules.wording import counted, listed
from world import kinds, last_change, listing
from world.actions import arranging
from world.actions.arranging import Change, Readership
from world.forms import MOST_AT_ONCE, BranchForm, MoveForm, SortForm
from world.homes import homes_for
from world.outline import Outline, by_title, outline_for
from world.sharing import doubtful_pages, players_of
from world.views.page import find_page

NAMED = 40  # of the pages that sharing a branch would change


def _where(outline: Outline, parent: int | None) -> str:
    return f"inside “{outline.nodes[parent].title}”" if parent in outline.nodes else "at the top"


@seated(PEOPLE)
@require_safe
@never_cache
def move_page(request: HttpRequest, seat: Seat, note_id: int) -> HttpResponse:
    outline = outline_for(seat)
    node = outline.nodes.get(note_id)
    if node is None:
        raise Http404
    if not nesting.may_move(seat, node.author):
        raise PermissionDenied("That page is not yours to move.")
    query = SearchQuery(request.GET.get("q", ""))
    context = {
        "node": node,
        "where": _where(outline, node.parent),
        "count_inside": len(outline.branch(note_id)) - 1,
        "searched_for": query.text,
        "homes": homes_for(outline, query, node.is_gms, note_id),
    }
    return seated_page(request, seat, "world/move.html", "notes", context)


@action(PEOPLE)
def move(request: HttpRequest, seat: Seat, note_id: int) -> HttpResponse | None:
    """A page that is dropped on a heading of the tree takes its `kind` too."""
    found = find_page(seat, note_id)
    values = cleaned(MoveForm(request.POST))
    changes = arranging.move(seat, [found.pk], values["parent"])
    where = _where(outline_for(seat), values["parent"])
    if found.is_gms and (kind := values["kind"]):  # players' notes have headings of their own
        changes += arranging.sort_into(seat, [found.pk], kind)
        where = f"{where} of {kinds.PLURALS[kind]}" if values["parent"] is None else where
    if not changes:
        raise Stale(f"“{found}” is {where} already.")
    last_change.keep(request, seat, f"“{found}” is now {where}.", changes)
    return HttpResponseClientRedirect(found.get_absolute_url()) if "back" in request.POST else None


@seated(GM)
@require_safe
@never_cache
def sort_page(request: HttpRequest, seat: Seat) -> HttpResponse:
    index = LinkIndex(seat)
    outline = outline_for(seat)
    wanted = listing.Filter.of(request, outline)
    nodes = by_title(listing.listed(index, outline, wanted))
    pages = Paginator(nodes, MOST_AT_ONCE).get_page(request.GET.get("page"))
    context = {
        "rows": [
            (it, outline.nodes.get(it.parent or 0), outline.count_inside(it.id)) for it in pages
        ],
        "pages": pages,
        "query": request.GET,
        "wanted": wanted,
        "tags": listing.offered_tags(index, outline, wanted.tag),
        "kinds": [(kind.value, kind.label) for kind in kinds.PLURALS],
        "homes": homes_for(outline, SearchQuery(""), for_gms_page=True),
        "last_change": last_change.offer(request, seat),
    }
    return seated_page(request, seat, "world/sort.html", "notes", context)


def _sort_into(
    seat: Seat, outline: Outline, ids: list[int], kind: PageKind, with_inside: bool
) -> list[Change]:
    if with_inside:
        inside = (node for pk in ids if pk in outline.nodes for node in outline.branch(pk))
        ids = [*ids, *(node.id for node in inside if node.is_gms)]
    return arranging.sort_into(seat, ids, kind)


@action(GM)
def sort(request: HttpRequest, seat: Seat) -> HttpResponse:
    """It gives the ticked pages a `kind` or, if `moving`, a `parent`."""
    values = cleaned(SortForm(request.POST))
    outline = outline_for(seat)
    if "moving" in request.POST:
        changes = arranging.move(seat, values["pages"], values["parent"])
        where = _where(outline, values["parent"])
    elif kind := values["kind"]:
        changes = _sort_into(seat, outline, values["pages"], kind, values["with_inside"])
        where = f"among the {kinds.PLURALS[kind]}"
    else:
        raise RuleError("Choose a kind.")
    if not changes:
        raise Stale(f"Nothing changed: those pages are {where} already, or in the bin.")
    number = arranging.count(changes)
    said = f"{counted(number, 'page')} {'is' if number == 1 else 'are'} now {where}."
    last_change.keep(request, seat, said, changes)
    return HttpResponseClientRefresh()


def _readership(form: BranchForm) -> Readership:
    values = cleaned(form)
    readers = tuple(sorted(set(values["readers"])))
    if values["audience"] != Audience.CHOSEN:
        return Readership(values["audience"])
    return Readership(Audience.CHOSEN, readers) if readers else Readership(Audience.GM)


def _digest(plan: Sequence[Change]) -> str:
    return memory.key(sorted(pk for change in plan for pk in change.ids)).hex()[:16]


def _who(seat: Seat, readership: Readership) -> str:
    if readership.audience == Audience.CHOSEN:
        return listed(each.name for each in players_of(seat) if each.pk in readership.readers)
    return "everyone" if readership.audience == Audience.EVERYONE else "the GM only"


@seated(GM)
@require_safe
@never_cache
def branch_page(request: HttpRequest, seat: Seat, note_id: int) -> HttpResponse:
    found = find_page(seat, note_id)
    outline = outline_for(seat)
    error = ""
    readership = Readership(Audience.EVERYONE)
    try:
        if "audience" in request.GET:
            readership = _readership(BranchForm(request.GET))
        plan = arranging.sharing_plan(seat, found, readership)
    except RuleError as refusal:
        error = str(refusal)
        plan = []
    ids = {pk for change in plan for pk in change.ids}
    branch = outline.branch(found.pk)
    doubts = {} if readership.audience == Audience.GM else doubtful_pages(seat, ids)
    context = {
        "doubts": [(node, doubts[node.id]) for node in branch if node.id in doubts][:NAMED],
        "node": branch[0],
        "error": error,
        "readership": readership,
        "who": _who(seat, readership),
        "players": [(each, each.pk in readership.readers) for each in players_of(seat)],
        "total": sum(1 for node in branch if node.is_gms),
        "players_notes": sum(1 for node in branch if not node.is_gms),
        "number": len(ids),
        "named": [node for node in branch if node.id in ids][:NAMED],
        "unnamed": max(0, len(ids) - NAMED),
        "seen": _digest(plan),
    }
    return seated_page(request, seat, "world/share_branch.html", "notes", context)


@action(GM)
def share_branch(request: HttpRequest, seat: Seat, note_id: int) -> HttpResponse:
    found = find_page(seat, note_id)
    form = BranchForm(request.POST)
    readership = _readership(form)
    plan = arranging.sharing_plan(seat, found, readership)
    if form.cleaned_data["seen"] != _digest(plan):
        raise Stale("Nothing was shared: the branch has changed since you looked. Reload the list.")
    changes = arranging.carry_out(seat, plan)
    if not changes:
        raise Stale("Every page of the branch has those readers already.")
    number = arranging.count(changes)
    pages = f"{counted(number, 'page')} of “{found}” {'is' if number == 1 else 'are'}"
    last_change.keep(request, seat, f"{pages} now for {_who(seat, readership)}.", changes)
    return HttpResponseClientRedirect(reverse("note", args=[seat.campaign_id, found.pk]))


@action(PEOPLE)
def take_back(request: HttpRequest, seat: Seat) -> str | None:
    changes = last_change.take(request, seat, request.POST.get("token", ""))
    if "keep" in request.POST:
        return None
    if changes is None:
        raise Stale("That can no longer be taken back.")
    number = arranging.count(arranging.take_back(seat, changes))
    left = arranging.count(changes) - number
    if not number:
        raise Stale("Nothing was taken back, since someone has changed those pages meanwhile.")
    said = f"Taken back, for {counted(number, 'page')}."
    return f"{said} Left alone, as changed meanwhile: {counted(left, 'page')}." if left else said

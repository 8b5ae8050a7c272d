"""Adding, editing, revealing, removing and listing relations."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns import access
from campaigns.access import GM, PEOPLE, seated
from campaigns.forms import SwitchForm
from campaigns.live.pages import Page, live
from campaigns.models import Seat
from campaigns.search_text import SearchQuery
from campaigns.web.context import Context
from campaigns.web.responses import action, cleaned, posted, seated_page
from people import actions, finding, relation_lines
from people.ends import End
from people.faces import Face, faces_at
from people.finding import Found
from people.forms import USUAL_LABELS, RelationForm
from people.models import Relation
from people.network import GATHERINGS, Network

PAGE_LENGTH = 100
LABELS_IN_USE = 30
PICKERS = {"source": "Who or what", "target": "To whom or what"}


@dataclass(frozen=True)
class Picker:
    """One end of a relation: what is chosen, and what else a search has found."""

    name: str
    legend: str
    chosen: Face | None
    found: list[Face]
    more: int
    searched_for: str
    was: str = ""  # what was chosen when the form was first shown
    errors: Sequence[object] = ()


@dataclass(frozen=True)
class RelationPage(Context):
    form: RelationForm
    source: Picker
    target: Picker
    labels: list[str]
    is_new: bool
    back: str


def _picker(network: Network, name: str, chosen: str, sought: str) -> Picker:
    query = SearchQuery(sought)
    end = End.read(chosen)
    found = finding.find(network, query, besides=end) if query or not end else Found([], 0)
    faces = faces_at(network.seat, [*found.ends, *filter(None, [end])])
    return Picker(
        name=name,
        legend=PICKERS[name],
        chosen=faces.get(end) if end else None,
        found=[faces[each] for each in found.ends if each in faces],
        more=found.more,
        searched_for=query.text,
    )


def _picker_in(form: RelationForm, network: Network, name: str) -> Picker:
    field = form[name]
    picker = _picker(network, name, field.value() or "", form.data.get(f"{name}_q", ""))
    was = form.data.get(field.html_initial_name, field.initial)
    return replace(picker, was=was, errors=field.errors)


def _labels(seat: Seat) -> list[str]:
    """The campaign's most used, and then the usual ones."""
    used = Relation.objects.filter(campaign=seat.campaign_id).values("label")
    most_used = used.annotate(uses=Count("pk")).order_by("-uses", "label")[:LABELS_IN_USE]
    return list(dict.fromkeys([*(row["label"] for row in most_used), *USUAL_LABELS]))


def _back(request: HttpRequest, seat: Seat) -> str:
    """The page that the GM came from."""
    back = request.GET.get("back", "")
    is_ours = back.startswith("/c/") and url_has_allowed_host_and_scheme(back, None)
    return back if is_ours and back.isprintable() else reverse("web", args=[seat.campaign_id])


def _form_page(request: HttpRequest, seat: Seat, form: RelationForm, is_new: bool) -> HttpResponse:
    network = Network(seat)
    source, target = (_picker_in(form, network, name) for name in PICKERS)
    context = RelationPage(form, source, target, _labels(seat), is_new, _back(request, seat))
    return seated_page(request, seat, "people/relation.html", "characters", context)


@seated(GM)
@never_cache
def add(request: HttpRequest, seat: Seat) -> HttpResponse:
    initial = {name: request.GET.get(name, "") for name in ("source", "label", "target")}
    form = RelationForm(posted(request), initial=initial)
    if form.is_valid():
        with form.refusals():
            values = form.cleaned_data
            secret = not values.pop("known")
            actions.relate(seat, secret=secret, **values)
            messages.success(request, f"The relation is added{', as a secret' if secret else ''}.")
            is_done = "another" not in request.POST
            return redirect(_back(request, seat) if is_done else request.get_full_path())
    return _form_page(request, seat, form, is_new=True)


@seated(GM)
@never_cache
def edit(request: HttpRequest, seat: Seat, relation_id: int) -> HttpResponse:
    relation = access.get(seat, Relation, relation_id, deleted_too=request.method == "POST")
    initial = {
        "source": str(relation.source),
        "label": relation.label,
        "target": str(relation.target),
        "known": not relation.secret,
        "outsider": relation.outsider,
    }
    form = RelationForm(posted(request), initial=initial)
    if form.is_valid():
        with form.refusals():
            actions.edit(seat, relation, **form.changes())
            return redirect(_back(request, seat))
    return _form_page(request, seat, form, is_new=False)


@seated(GM)
@require_safe
def ends(request: HttpRequest, seat: Seat) -> HttpResponse:
    """What a picker's search finds."""
    name = "source" if request.GET.get("picker") == "source" else "target"
    sought = request.GET.get(f"{name}_q", "")
    picker = _picker(Network(seat), name, request.GET.get(name, ""), sought)
    return render(request, "people/_ends.html", {"picker": picker})


@action(GM)
def reveal(request: HttpRequest, seat: Seat, relation_id: int) -> None:
    known = cleaned(SwitchForm(request.POST))["on"]
    actions.set_secret(seat, access.get(seat, Relation, relation_id, deleted_too=True), not known)


@action(GM)
def remove(request: HttpRequest, seat: Seat, relation_id: int) -> str:
    actions.remove(seat, access.get(seat, Relation, relation_id, deleted_too=True))
    return "The relation is removed. Undo, in the Journal, brings it back."


@live(PEOPLE)
def listing(request: HttpRequest, seat: Seat) -> Page:
    """All the relations of one person or page, for those with more than a panel shows."""
    network = Network(seat)
    asked = request.GET.get("of", "")
    end = End.read(asked) if asked else next(iter(network.party), None)
    if end is None or end not in network:
        raise Http404
    inner = network.with_those_inside(end)[1:] if network[end].kind in GATHERINGS else []
    ties = [*network.ties_of(end), *(tie for _, tie in network.belonging(inner))]
    pages = Paginator(relation_lines.in_order(network, ties, end), PAGE_LENGTH)
    page = pages.get_page(request.GET.get("page"))
    faces = faces_at(seat, [end, *relation_lines.ends_of(page)])
    context = {
        "face": faces[end],
        "relations": relation_lines.lines(network, page, end, faces),
        "pages": page,
        "query": request.GET,
        "here": request.get_full_path(),
    }
    title = f"Relations of {network[end].name}"
    return Page(title, "characters", "people/relations.html", context, styles=["css/people.css"])

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaigns.access import GM, PEOPLE
from campaigns.models import Seat
from campaigns.web import once
from campaigns.web.responses import action, cleaned
from notes import access, passages
from notes.forms import VersionForm
from notes.models import MAX_TEXT, Audience, Note, PageKind, Part
from notes.taps import actions, table_rolls
from rules import plain_dice


class SeenForm(forms.Form):
    """A passage or a task, by its number in the text that was seen."""

    stamp = forms.CharField(max_length=64)
    number = forms.IntegerField(min_value=0, max_value=MAX_TEXT)


class TickForm(SeenForm):
    done = forms.BooleanField(required=False)


class DiceForm(forms.Form):
    dice = forms.CharField(required=False)
    secret = forms.BooleanField(required=False)


class TableForm(forms.Form):
    table = forms.CharField(max_length=64)
    secret = forms.BooleanField(required=False)


def _text(seat: Seat, note_id: int) -> Note:
    return get_object_or_404(access.readable(seat), pk=note_id)


def _who_reads(note: Note) -> str:
    if note.part == Part.PUBLIC:
        return "Revealed. Players can read it once they know of this character."
    if note.part == Part.ALOUD:
        return "Revealed. Players in this scene can read it whenever the text is on their phones."
    if note.subject:
        return "It is no longer marked secret, but players never read this text."
    if note.audience == Audience.EVERYONE:
        return "Revealed. Players can read it now."
    if note.page_kind == PageKind.ITEM:
        return "Revealed to any player who holds this as loot, or with whom it is shared."
    if note.audience == Audience.CHOSEN and note.readers.exists():
        return "Revealed to the players with whom this page is shared."
    return "It is no longer marked secret, but players cannot read it until you share this page."


@action(GM)
def reveal(request: HttpRequest, seat: Seat, note_id: int) -> HttpResponse:
    before = _text(seat, note_id)
    note = actions.reveal(seat, before, **cleaned(SeenForm(request.POST)))
    has_inner = passages.count(note.text) >= passages.count(before.text)
    context = {"note": note, "message": _who_reads(note), "has_inner": has_inner}
    return once.acted(render(request, "notes/_revealed.html", context))


@action(GM)
def take_back(request: HttpRequest, seat: Seat, note_id: int) -> str:
    note = _text(seat, note_id)
    actions.take_back(seat, note, cleaned(VersionForm(request.POST))["version"])
    return "It is secret again."


@action(PEOPLE)
def tick(request: HttpRequest, seat: Seat, note_id: int) -> None:
    note = _text(seat, note_id)
    values = cleaned(TickForm(request.POST))
    actions.tick(seat, note, values["stamp"], values["number"], values["done"])


@action(PEOPLE)
def roll_dice(request: HttpRequest, seat: Seat) -> str:
    values = cleaned(DiceForm(request.POST))
    is_secret = seat.is_gm and values["secret"]
    roll = actions.roll_dice(seat, plain_dice.parse(values["dice"]), is_secret)
    return f"{roll.dice}{', in secret' if is_secret else ''}: {roll}"


@action(PEOPLE)
def roll_table(request: HttpRequest, seat: Seat, note_id: int) -> HttpResponse:
    note = _text(seat, note_id)
    values = cleaned(TableForm(request.POST))
    rolled, is_secret = actions.roll_table(seat, note, values["table"], values["secret"])
    context = {
        "rolled": rolled,
        "is_secret": is_secret,
        "deepest": table_rolls.MAX_DEPTH,
        "most": table_rolls.MAX_TABLES,
        "most_links": table_rolls.MAX_LINKS,
    }
    return once.acted(render(request, "notes/_rolled.html", context))

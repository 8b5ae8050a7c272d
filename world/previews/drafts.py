"""A text that is not saved yet, as its writer or the players will see it."""

from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404

from campaigns.models import Role, Seat
from notes import access, markup, passages
from notes.links import LinkIndex
from notes.models import Audience, Note, Part
from notes.pictures.access import KIND, owner
from notes.targets import LinkTargets
from rules.errors import RuleError


class Preview(NamedTuple):
    html: str
    caption: str = ""


class _PlayersIndex(LinkIndex):
    """A player's, but with the GM's pictures, which saving the text is about to show them."""

    def __init__(self, player: Seat, gm: LinkIndex) -> None:
        super().__init__(player)
        self._gm = gm

    def targets_of(self, kind: str) -> LinkTargets:
        return self._gm.targets_of(kind) if kind == KIND else super().targets_of(kind)


def note_of(seat: Seat, pk: int | None) -> Note:
    """The one that is being edited, or else a new one."""
    if pk is None:
        return Note(campaign_id=seat.campaign_id, author_id=owner(seat))
    note = get_object_or_404(access.readable(seat) | access.readable(seat, deleted=True), pk=pk)
    if not access.may_edit(seat, note):
        raise PermissionDenied("Only the GM can change that page.")
    return note


def _check(text: str, keeps_secrets: bool) -> None:
    if fault := markup.fault(text, keeps_secrets):
        raise RuleError(fault, "text")


def for_writer(seat: Seat, note: Note, text: str) -> Preview:
    _check(text, seat.is_gm and note.is_gms)
    return Preview(LinkIndex(seat).html_of(text, like=note))


def for_players(seat: Seat, note: Note, text: str) -> Preview:
    if not (seat.is_gm and note.is_gms):
        raise PermissionDenied("Only a GM’s text keeps anything from the players.")
    _check(text, keeps_secrets=True)
    player = _reader(seat, note)
    html = _PlayersIndex(player, LinkIndex(seat)).html_of(text, like=note)
    return Preview(html, _caption(note, player, passages.count(text)))


def _reader(gm: Seat, note: Note) -> Seat:
    """One of the chosen players, or else a stand-in who knows only what they all do."""
    is_chosen = note.pk and note.audience == Audience.CHOSEN
    chosen = note.readers.filter(role=Role.PLAYER).first() if is_chosen else None
    player = chosen or Seat(pk=0, role=Role.PLAYER)
    player.campaign = gm.campaign
    player.previewed = True
    return player


def _caption(note: Note, player: Seat, secrets: int) -> str:
    if player.pk:
        who = f"As {player} sees it."
    elif note.is_shared or note.part == Part.PUBLIC:
        who = "As every player sees it."
    else:
        who = "As a player would see it, if it were shown."
    if not secrets:
        return who
    left_out = "1 secret passage is" if secrets == 1 else f"{secrets} secret passages are"
    return f"{who} {left_out} left out."

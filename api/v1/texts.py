"""A long text is held to what its editor would hold it to."""

from campaigns.models import Seat
from notes import derived, markup
from notes.forms import Doubts
from notes.models import Note
from rules.errors import RuleError


def check_text(seat: Seat, note: Note, text: str, field: str, is_confirmed: bool) -> str:
    text = text.replace("\r\n", "\n")
    if text == note.text:
        return text
    keeps_secrets = seat.is_gm and note.is_gms
    if fault := markup.fault(text, keeps_secrets):
        raise RuleError(fault, field)
    derived.of(text, keeps_secrets)
    if keeps_secrets and not is_confirmed and (doubts := Doubts.about(note, text)):
        said = " ".join(doubts.shown)
        raise RuleError(f"Not saved, as players may read it. {said} If so, send confirm.", field)
    return text

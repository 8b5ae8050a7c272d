"""The GM's notes on a character."""

from django.utils.safestring import SafeString

from characters.models import Character
from notes.actions import texts_about
from notes.links import LinkIndex
from notes.models import Part


def as_html(index: LinkIndex, character: Character) -> SafeString:
    texts = texts_about(character.campaign_id, "character", character.pk, [Part.NOTES])
    return index.html(texts[Part.NOTES])

from django import template
from django.urls import reverse
from django.utils.safestring import SafeString

from characters.models import Character
from characters.templatetags.ui import emblem

register = template.Library()


@register.simple_tag
def true_face(character: Character) -> SafeString:
    """For a GM's page only, since it knows nothing of a disguise."""
    portrait = ""
    if character.portrait_id:
        ids = [character.campaign_id, character.pk, character.portrait_id]
        portrait = reverse("portrait", args=ids)
    side = "others" if character.is_gmc else "party"
    return emblem(character.name, side, portrait, character.emblem)

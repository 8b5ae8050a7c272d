from django import template

from campaigns import games
from campaigns.models import Campaign

register = template.Library()
register.filter("game_system", games.of)


@register.filter
def for_game(name: str, campaign: Campaign) -> str:
    """For {% include %}: the game's own version of a template, if it has one."""
    return games.of(campaign).template(name)

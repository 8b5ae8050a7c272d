"""What the GM could make of someone's bonds, in the game session that is running or next."""

from collections import defaultdict
from collections.abc import Sequence

from campaigns import games
from characters.models import Character
from people.ends import End
from people.game import Feeling
from people.network import Network
from rules.wording import counted, set_apart
from scenes.models import Appearance, GameSession, Scene, Status

MOST = 2  # meetings


def prompts(network: Network, feelings: Sequence[Feeling], end: End) -> list[str]:
    campaign = network.seat.campaign
    game = games.of(campaign).feelings
    open_slots = game.prompts(Character.party(campaign)) if game else []
    return [*_meetings(network, feelings, end)[:MOST], *open_slots[:1]]


def _meetings(network: Network, feelings: Sequence[Feeling], end: End) -> list[str]:
    """With those to whom they are bound. That one PC meets another goes without saying."""
    session = GameSession.current(network.seat.campaign)
    coming = Scene.objects.filter(
        session=session.pk if session else 0, status__in=(Status.PLANNED, Status.OPEN)
    )
    scenes_of = defaultdict(set)
    cast = Appearance.objects.filter(scene__in=coming).order_by()
    for character, scene in cast.values_list("character", "scene"):
        scenes_of[End.character(character)].add(scene)
    total = counted(coming.count(), "coming scene")
    bound = [
        *(each.target for each in feelings if each.owner == end and each.target),
        *(each.owner for each in feelings if each.target == end),
        *(tie.other(end) for tie in network.ties_of(end)),
    ]
    name = set_apart(network[end].name)
    return [
        f"{name} meets {set_apart(network[other].name)} in {len(shared)} of {total}."
        for other in dict.fromkeys(bound)
        if (shared := scenes_of[end] & scenes_of[other])
        and not (network[end].is_pc and network[other].is_pc)
    ]

"""The parts of other apps' pages that show abilities. Only a GM's page may use them."""

from typing import Any

from django import template

from abilities import display
from abilities.game import abilities_in
from campaigns import games
from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Campaign
from characters.game import sheets_of
from characters.models import CharacterSheet
from play.open_scenes import OpenScenes
from rules.abilities import MAX_ABILITIES, abilities_of
from scenes.models import Appearance, Scene
from scenes.sides import has_encounter, side_in

register = template.Library()


def _lines(campaign: Campaign, sheet: CharacterSheet) -> list[display.AbilityLine]:
    return display.lines(abilities_in(campaign), sheet) if abilities_of(sheet) else []


@register.inclusion_tag("abilities/_sheet.html")
def abilities_on_sheet(campaign: Campaign, gmc: int, sheet: CharacterSheet) -> dict[str, Any]:
    return {
        "offered": games.of(campaign).abilities is not None,
        "campaign_id": campaign.pk,
        "gmc": gmc,
        "lines": _lines(campaign, sheet),
        "most": MAX_ABILITIES,
    }


@register.inclusion_tag("abilities/_printed.html")
def abilities_in_print(campaign: Campaign, sheet: CharacterSheet) -> dict[str, Any]:
    return {"lines": _lines(campaign, sheet)}


@register.inclusion_tag("abilities/_panel.html")
def ability_panel(campaign: Campaign, gmc: Appearance) -> dict[str, Any]:
    lines = _lines(campaign, gmc.character.sheet)
    if not lines:
        return {}
    cast = OpenScenes.of(campaign).casts[gmc.scene_id]
    return {
        "campaign_id": campaign.pk,
        "revision": campaign.revision,
        "gmc": gmc,
        "lines": lines,
        "others": display.others(gmc, cast),
    }


@register.inclusion_tag("abilities/_reminders.html")
def ability_reminders(campaign: Campaign, scene: Scene) -> dict[str, Any]:
    cast = OpenScenes.of(campaign).casts[scene.pk]
    if not any(abilities_of(each.character.sheet) for each in cast):
        return {}
    waiting = campaign.once(
        ("reminders", scene.pk), display.reminder_list, abilities_in(campaign), scene.pk, cast
    )
    reader = Viewpoint(campaign, is_gm=True)
    card_of = sheets_of(campaign).card
    in_encounter = bool(waiting.cards) and has_encounter(scene)
    reminders = [
        (each, card_of(each.gmc.character, reader), side_in(scene, each.gmc, in_encounter))
        for each in waiting.cards
    ]
    return {"campaign_id": campaign.pk, "waiting": waiting, "reminders": reminders}

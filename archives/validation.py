"""What comes from a file is put to use once before it is kept, so that it breaks no page later."""

from django.http import HttpRequest

import loot.checks
from abilities.game import abilities_in
from campaigns import games
from campaigns.models import Campaign, Seat
from characters.game import sheets_of
from characters.models import Character, CharacterSheet
from rules.abilities import abilities_of
from rules.errors import RuleError
from rules.state import State
from scenes.models import Appearance


def try_sheet(campaign: Campaign, sheet: CharacterSheet) -> None:
    sheets = sheets_of(campaign)
    if not isinstance(sheet, sheets.sheet_type):
        raise ValueError("a sheet is of the other game")
    _check_abilities(campaign, sheet)
    sheets.lay_out(sheet)
    sheets.stat_line(sheet)


def check_house_copies(campaign: Campaign, state: object) -> None:
    try:
        sheets_of(campaign).check_brought(state)
    except RuleError as error:  # it names a field of an editor, and not of the upload's form
        raise ValueError(str(error)) from None


def _check_abilities(campaign: Campaign, sheet: CharacterSheet) -> None:
    if not abilities_of(sheet):
        return
    if not sheet.is_gmc:
        raise ValueError("a PC has a GMC’s abilities")
    try:
        abilities_in(campaign).check(abilities_of(sheet))
    except RuleError as error:
        raise ValueError(f"abilities: {error}") from None


def _check_appearances(campaign: Campaign) -> None:
    """State with no tag passes in any game, since stored campaigns of every game hold some."""
    scenes = games.of(campaign).scenes
    appearances = Appearance.everything.filter(scene__campaign=campaign)
    for plan, visit in appearances.values_list("plan", "visit").iterator():
        for state, own_type in ((plan, scenes.plan_type), (visit, scenes.visit_type)):
            is_tagged = isinstance(state, State) and state.__struct_config__.tag
            if is_tagged and not isinstance(state, own_type):
                raise ValueError("an appearance is of the other game")


def try_campaign(gm: Seat) -> None:
    campaign = gm.campaign
    for character in Character.everything.filter(campaign=campaign):
        if character.is_gmc != character.sheet.is_gmc:
            raise ValueError(f"{character} is both a PC and a GMC")
        try_sheet(campaign, character.sheet)
    _check_appearances(campaign)
    loot.checks.check_imported(campaign)
    try:
        sheets_of(campaign).check_house_rules()
    except RuleError as error:
        raise ValueError(str(error)) from None
    play = games.of(campaign).play
    play.gm(HttpRequest(), gm)
    play.screen(campaign)

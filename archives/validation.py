"""What comes from a file is put to use once before it is kept, so that it breaks no page later."""

from django.http import HttpRequest

from campaigns.history.viewpoint import Viewpoint
from campaigns.models import Campaign, Game, Seat
from characters import games as sheets
from characters.models import AnySheet, Character
from characters.sixten import sheets as sixten
from characters.step import sheets as step
from characters.step.house_tables import tables_of
from play import games as pages
from rules.step.sheet import Sheet as StepSheet


def try_sheet(campaign: Campaign, sheet: AnySheet) -> None:
    if isinstance(sheet, StepSheet) != (campaign.game == Game.STEP):
        raise ValueError("a sheet is of the other game")
    if isinstance(sheet, StepSheet):
        step.layout(sheet, tables_of(campaign))
    else:
        sixten.layout(sheet, Viewpoint(campaign, is_gm=True))
    sheets.sheets_of(campaign).stat_line(sheet)


def try_campaign(gm: Seat) -> None:
    campaign = gm.campaign
    for character in Character.everything.filter(campaign=campaign):
        if character.is_gmc != character.sheet.is_gmc:
            raise ValueError(f"{character} is both a PC and a GMC")
        try_sheet(campaign, character.sheet)
    pages.of(campaign).gm(HttpRequest(), gm)
    pages.of(campaign).screen(campaign)

"""The Step rules."""

import characters.step.urls
import encounters.step.urls
import play.step.urls
import reference.step.urls
from abilities.step.game import StepAbilities
from api.step.game import StepApi
from archives.game import GameSample
from archives.step.sample import add_sample
from archives.tables import ArchiveTable
from campaigns.games import GameSystem, GameViews
from campaigns.models import Game
from characters.step.actions import keep_wounds_in_range
from characters.step.game import StepSheets
from characters.step.house_tables import keep_names_current, tables_of
from characters.step.models import HouseTables
from characters.step.views import creation, sheet_page
from encounters.step.actions import combat_ended
from encounters.step.forecast import FORECAST
from encounters.step.models import StepCombat
from encounters.step.views import start
from loot.step.game import LOOT
from play.game import GamePlay
from play.step.actions import make_if_helpless
from play.step.call_banners import banners
from play.step.clock import CLOCK
from play.step.gm_page import for_gm
from play.step.models import StepRoll
from play.step.notices import notices
from play.step.player_page import for_player
from play.step.screen_page import for_screen
from play.step.views import call_page, downtime
from reference.step.views.reference import roller, rules
from rules.glossary import glossary_in
from rules.step.reference import search
from scenes.game import GameScenes
from scenes.step import scene_hooks
from scenes.step.stat_blocks import stat_block
from scenes.step.views import meet_fate

GAME = GameSystem(
    key=Game.STEP.value,
    name=Game.STEP.label,
    tagline="A ladder of dice, turns and Wounds",
    sheets=StepSheets,
    abilities=StepAbilities,
    scenes=GameScenes(
        start=scene_hooks.start,
        enter=scene_hooks.enter,
        leave=scene_hooks.leave,
        end=scene_hooks.end,
        stat_block=stat_block,
    ),
    play=GamePlay(
        gm=for_gm,
        player=for_player,
        screen=for_screen,
        notices=notices,
        in_drawer=["task"],
        popups=banners,
        on_helpless=make_if_helpless,
        scripts=["js/step/faces.js", "js/feel.js"],
    ),
    views=GameViews(
        new_pc=creation.new_pc,
        new_gmc=creation.new_gmc,
        sheet=sheet_page.sheet,
        edit_character=creation.edit,
        print_character=sheet_page.printed,
        experience=sheet_page.experience,
        buy=sheet_page.buy,
        take_back=sheet_page.take_back,
        meet_fate=meet_fate,
        start_encounter=start,
        call_page=call_page,
        downtime=downtime,
        rules=rules,
        roller=roller,
    ),
    end_encounter=combat_ended,
    glossary=lambda: glossary_in("rules.step"),
    search_rules=lambda campaign, text: search(tables_of(campaign), text),
    api=StepApi(),
    clock=CLOCK,
    forecast=FORECAST,
    loot=LOOT,
    sample=GameSample(
        add=add_sample,
        description="Or try the Step rules, with six PCs on the way up to a robbers’ tower.",
        button="Add the Step sample",
    ),
    checks=[keep_names_current, keep_wounds_in_range],
    archive_tables={
        "house_tables": ArchiveTable(HouseTables),
        "combat": ArchiveTable(StepCombat, "encounter__scene__campaign"),
        "attempt": ArchiveTable(StepRoll, "character__campaign"),
    },
    routes=[
        *encounters.step.urls.urlpatterns,
        *play.step.urls.urlpatterns,
        *characters.step.urls.urlpatterns,
        *reference.step.urls.urlpatterns,
    ],
    public_routes=reference.step.urls.public_urlpatterns,
    styles=["css/step/step.css", "css/step/combat.css", "css/step/screen.css"],
)

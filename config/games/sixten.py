"""System 6-10."""

import characters.sixten.urls
import encounters.sixten.urls
import play.sixten.clock_urls
import play.sixten.urls
import reference.sixten.urls
import scenes.sixten.urls
from abilities.sixten.game import SixTenAbilities
from api.sixten.game import SixTenApi
from archives.game import GameSample
from archives.sixten.sample import add_sample
from archives.tables import ArchiveTable
from campaigns.games import GameSystem, GameViews
from campaigns.models import Game
from characters.sixten import rulebook
from characters.sixten.actions import keep_thresholds_in_range
from characters.sixten.game import SixTenSheets
from characters.sixten.models import HouseRules, StoredEntry
from characters.sixten.views import creation, experience, sheet_page
from encounters.sixten.actions.setup import log_end
from encounters.sixten.forecast import FORECAST
from encounters.sixten.models import Consequence, Round, RoundSubmission
from encounters.sixten.views.gm import start_encounter
from loot.sixten.game import LOOT
from people.sixten.game import FEELINGS
from play.game import GamePlay
from play.sixten import call_banners, gm_page, notices, player_page, screen_page
from play.sixten.clock import CLOCK
from play.sixten.models import PendingEffect, SharedThing, SkillRoll
from play.sixten.views import party
from reference.sixten import stored_copies
from reference.sixten.views import roller, rules, search_rules
from rules.glossary import glossary_in
from rules.sixten.scene import Plan, Visit
from scenes.game import GameScenes
from scenes.models import SceneKind
from scenes.sixten import deadlocks, dealer, scene_hooks
from scenes.sixten.profile_grid import ProfileGrid
from scenes.sixten.stat_blocks import stat_block
from scenes.sixten.views import meet_fate

GAME = GameSystem(
    key=Game.SIXTEN.value,
    name=Game.SIXTEN.label,
    tagline="Sets of d6 and d10, moods and profiles",
    sheets=SixTenSheets,
    abilities=SixTenAbilities,
    scenes=GameScenes(
        kinds=tuple(SceneKind),
        plan_type=Plan,
        visit_type=Visit,
        plan_for_copy=scene_hooks.plan_for_copy,
        start=scene_hooks.start,
        enter=scene_hooks.enter,
        leave=scene_hooks.leave,
        end=scene_hooks.end,
        check_plan=dealer.reassign_profiles,
        run_plan_view=deadlocks.run_plan_view,
        unprepared=scene_hooks.unprepared,
        grid=ProfileGrid,
        stat_block=stat_block,
    ),
    play=GamePlay(
        gm=gm_page.view,
        player=player_page.view,
        screen=screen_page.view,
        notices=notices.waiting,
        in_drawer=["check", "declare", "gift_target", "pull_page"],
        scripts=["js/sixten/dice.js", "js/replay.js", "js/sixten/rest.js"],
        popups=call_banners.banners,
    ),
    views=GameViews(
        new_pc=creation.choose_origins,
        new_gmc=creation.new_gmc,
        sheet=sheet_page.sheet,
        edit_character=creation.edit,
        print_character=sheet_page.printed,
        experience=experience.experience,
        buy=experience.buy,
        take_back=experience.take_back,
        meet_fate=meet_fate,
        start_encounter=start_encounter,
        call_page=party.call_page,
        downtime=party.downtime,
        rules=rules,
        roller=roller,
    ),
    end_encounter=log_end,
    api=SixTenApi(),
    clock=CLOCK,
    forecast=FORECAST,
    loot=LOOT,
    feelings=FEELINGS,
    glossary=lambda: glossary_in("rules.sixten"),
    search_rules=search_rules,
    set_up=rulebook.set_up,
    sample=GameSample(
        add=add_sample,
        description="The Salt Road has four PCs, a band of raiders "
        "and an ambush that is one tap from its first round.",
        button="Add the sample campaign",
    ),
    checks=[keep_thresholds_in_range],
    replays=[stored_copies.after_replay],
    as_now=stored_copies.as_now,
    archive_tables={
        "house_rules": ArchiveTable(HouseRules),
        "house_entry": ArchiveTable(StoredEntry),
        "round": ArchiveTable(Round, "encounter__scene__campaign"),
        "hand": ArchiveTable(RoundSubmission, "character__campaign"),
        "consequence": ArchiveTable(Consequence, "victim__campaign"),
        "roll": ArchiveTable(SkillRoll, "character__campaign"),
        "proposal": ArchiveTable(PendingEffect, "target__campaign"),
        "shared_thing": ArchiveTable(SharedThing),
    },
    routes=[
        *encounters.sixten.urls.urlpatterns,
        *play.sixten.urls.urlpatterns,
        *play.sixten.clock_urls.urlpatterns,
        *scenes.sixten.urls.urlpatterns,
        *characters.sixten.urls.urlpatterns,
        *reference.sixten.urls.urlpatterns,
    ],
    public_routes=reference.sixten.urls.public_urlpatterns,
)

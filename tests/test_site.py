"""Whole-site checks, which walk the URLconf so that no route can be forgotten."""

import io
import re

import pytest
from django.core.management import call_command
from django.db import connection, transaction
from django.urls import URLResolver, get_resolver

from accounts.models import User
from archives.models import Application
from campaigns.actions import create_campaign
from campaigns.clock import TimeReport
from campaigns.models import Campaign, Game, Picture, SeatClaim
from characters import actions
from characters.models import Character, LedgerLine
from encounters.sixten.models import Consequence
from notes import actions as notes
from notes.models import Audience
from play.sixten.models import PendingEffect, SharedThing, SkillRoll
from play.sixten.stored import EffectBundle
from rules.clock import TimeTaker
from rules.sixten.repairables import Repairable
from rules.sixten.skills import HouseCategory, Skill
from scenes.models import Illustration, Scene
from tests import areas, house
from tests.table import Person

# Who gets past the door of each route in a campaign. Everyone else seated gets 403.
EVERYONE = "screen portrait scene_picture"
PLAYERS = "play table log own_sheet characters new_pc build_pc take_character rules roller"
PLAYERS += """ note_history restore_version
    notes new_note link_names note edit_note mentions search bin empty_bin export_notes
    applications apply"""
OWNER = """set_load
    character edit_character adjust fill_slot choose_mood aim ready_gift roll real_dice
    correct_faces take_sets pair_dice plan_use lock unlock change_use stand_in print_character
    place_rest reveal_hate shells doses add_item drop_item add_condition clear_condition experience
    buy jot set_portrait declare roll_task go_without take_herb next_stage go_mad check roll_called
    pass_up correct_check check_sets check_pair check_pick check_count check_gift use_check
    answer approach draw_on retract decline_hate choose_earned_gift
    turn_to take_exit hold_ground pick_consequence meet_fate
    use_gift gift_target take_in_hand go_untrained
    answer_slip meals add_listed_condition download_character"""
HOLDER = "rename_seat reply_to_whisper see_whisper dismiss_whisper take_back_whisper"
OWN_SEAT = "revoke_token"  # to anyone else, even a GM, it is not there
HOST = "set_tunnel"
AUTHOR = "share_note delete_note restore_note"
GM = """clock_page pass_span pass_night pass_reported decline_reported set_date set_calendar
    settle_stage let_get_up
    rename_campaign pair answer_claim remove_seat undo redo correct new_gmc hand_character
    delete_character scenes add_scene deal_profiles rename_scene move_scene delete_scene
    start_scene watch_scene add_to_cast remove_from_cast pin set_bystander set_waiver plan_mood
    decline_rhapsody switch_situation force_mood start_encounter end_scene end_encounter
    play_defaults count_on next_round lend_character take_back dose name_disaster roll_for_all
    add_ship change_thing
    pull_page pull_for start_hunt settle_hunt
    accept_all call_page call downtime pass_time award show_foe_health set_points add_extras
    mask reveal take_side set_footing correct_stance correct_set recast set_gap obscure set_tongue
    pause settle_consequence decline_consequences forecast forecast_more set_co_gm edit_gm_notes
    edit_ability remove_ability use_ability apply_reminders skip_reminders
    duplicate_character library import_gmcs export_gmcs scene edit_scene skip_scene duplicate_scene
    restore_scene add_picture pull rename_session delete_session wrap_up end_session print_session
    show_picture delete_picture restore_picture mark_absent restore_character improvise add_session
    move_on improvise_next set_inviting reset_invitation delete_campaign export_campaign
    house_rules set_option new_house_entry edit_house_entry remove_house_entry take_house_rules
    download_house_rules
    tune tune_search tune_more pin_offer
    answer_application imported restore_seat choose_seat"""
ALLOWED = {
    name: who
    for names, who in (
        (EVERYONE, {"ana", "ben", "screen"}),
        (PLAYERS, {"ana", "ben"}),
        (OWNER, {"ana"}),
        (AUTHOR, {"ana"}),
        (OWN_SEAT, {"ana"}),
        (HOST, set()),
        (HOLDER, {"ben"}),
        (GM, set()),
        (areas.named("everyone"), {"ana", "ben", "screen"}),
        (areas.named("players"), {"ana", "ben"}),
        (areas.named("owner"), {"ana"}),
        (areas.named("gm"), set()),
    )
    for name in names.split()
}

NOT_FOR_A_GM = ("share_note", "take_character")  # of a player's note; a GM needs no PC
NOT_FOR_A_GM += (OWN_SEAT, HOST)

# All of it is tried on SQLite, and on PostgreSQL the values that it treats differently.
JUNK = ["9" * 30, "\x00"]
if connection.vendor == "sqlite":
    JUNK += ["", "x", "-1", "²/٣"]

LISTS = ("notes", "new_note", "search", "link_names", "characters")
NO_PAGES = ("link_names", "export_gmcs", "export_notes", "export_campaign", "download_character")
NO_PAGES += ("download_house_rules", *areas.named("no_pages").split())


def routes(patterns=None, prefix="", game="sixten"):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            if pattern.default_kwargs.get("game", game) == game:
                yield from routes(pattern.url_patterns, route, game)
        elif "campaign_id" in route:
            yield pattern.name, re.findall(r"<\w+:(\w+?)(?:_id)?>", route)[1:]


def shared_rows(table, ash, scene):
    """Those of either game."""
    actions.set_portrait(table.gm.seat, ash, b"jpeg")
    table.gm.does("award", who=[ash.pk], xp=1)
    Scene.objects.update(picture=Picture.objects.get())
    note = notes.create(table.ana.seat, "<i>Ash</i> again", "<i>Ash [[<i>Ash</i>]]", ["<i>Ash"])
    notes.share(table.ana.seat, note, Audience.EVERYONE)
    found = {
        "note": note,
        "report": TimeReport.objects.create(
            campaign=table.campaign, taker=TimeTaker(ash.pk, "<i>Ash</i>", 60), until=60
        ),
        "kind": "character",
        "target": ash,
        "session": scene.session,
        "illustration": Illustration.objects.create(scene=scene, picture=Picture.objects.get()),
        "picture": Picture.objects.get(),
        "line": LedgerLine.objects.get(),
        "character": ash,
        "application": Application.objects.create(
            seat=table.ana.seat, name="<i>Ash", sheet=ash.sheet
        ),
        "scene": scene,
        "appearance": table.appearance(scene, ash),
        "entry": table.last_entry,
        "seat": table.ben.seat,
        "claim": SeatClaim.objects.create(
            seat=table.ben.seat, user=User.objects.get(username="other")
        ),
    }
    return areas.with_rows(table, found)


@pytest.fixture
def rows(table):
    ash = table.pc("<i>Ash</i>", table.ana)
    table.gmc("Brute")
    table.gm.does("call", who=[ash.pk], task="notice")
    table.ana.post("new_pc", way="points")
    table.gm.post("new_pc", way="points")
    current = table.battle(Brute="the_hulk")
    return shared_rows(table, ash, current.encounter.scene) | {
        "consequence": Consequence.objects.create(winner=ash, victim=ash, threshold="eq"),
        "task": "notice",
        "check": SkillRoll.objects.get(),
        "proposal": PendingEffect.objects.create(
            source=ash, target=ash, parcel=EffectBundle("A tale")
        ),
        "thing": SharedThing.objects.create(campaign=table.campaign, state=Repairable("<i>Ash")),
        "round": current,
        "encounter": current.encounter,
        "act": 1,
        "house_list": "categories",
        "house_entry": house.add(table, HouseCategory(id="h1", name="<i>Ash", skill=Skill.GRACE)),
    }


def send(person, name, arguments, **data):
    response = person.get(name, *arguments)
    return person.post(name, *arguments, **data) if response.status_code == 405 else response


@pytest.mark.only("sqlite")  # for its time: test_junk.py visits each route on both
def test_every_route_lets_in_whom_it_should(table, rows):
    assert {name for name, _ in routes()} == set(ALLOWED)
    check_access(table, rows, routes(), ALLOWED)


def check_access(table, rows, among, allowed):
    co_gm = table.player("Cy")
    table.gm.does("set_co_gm", co_gm.seat, on="on")
    people = {name: getattr(table, name) for name in ("gm", "ana", "ben", "screen")} | {"co": co_gm}
    for name, kinds in among:
        arguments = [rows[kind] for kind in kinds]
        gms = set() if name in NOT_FOR_A_GM else {"gm", "co"}
        for outsider in (table.stranger, Person(table.campaign)):
            assert send(outsider, name, arguments).status_code == 404, name
        for who, person in people.items():
            with transaction.atomic():
                if name == "restore_note":
                    table.ana.does("delete_note", *arguments)
                status = send(person, name, arguments, audience="everyone").status_code
                transaction.set_rollback(True)
            kept_out = 404 if name == OWN_SEAT and who != "screen" else 403
            assert (status != kept_out) == (who in allowed[name] | gms), (name, who)
            assert status in (kept_out, 200, 204, 302, 409, 422), (name, who)


def test_its_own_routes_do_not_exist_in_the_other_game(table, rows):
    theirs = dict(routes(game=Game.STEP))
    own = [(name, kinds) for name, kinds in routes() if name not in theirs]
    assert len(own) > 60
    check_game_guard(table, rows, own, other_game=Game.STEP)


def check_game_guard(table, rows, among, other_game):
    """The same GM names the same rows twice, so only the campaign's game can explain the 404."""

    def status_of(name, kinds):
        with transaction.atomic():
            status = send(table.gm, name, [rows[kind] for kind in kinds]).status_code
            transaction.set_rollback(True)
        return status

    for name, kinds in among:
        assert status_of(name, kinds) in (200, 204, 302, 409, 422), name
    Campaign.objects.update(game=other_game)
    for name, kinds in among:
        assert status_of(name, kinds) == 404, name


def test_rows_of_another_campaign_are_out_of_reach(table, rows):
    user = User.objects.get(username="other")
    other = Person(create_campaign(user, "Other").campaign, user)
    for name, kinds in routes():
        if kinds and kinds not in (["claim"], ["house_list"]):
            assert send(other, name, [rows[kind] for kind in kinds]).status_code == 404, name
    assert other.is_refused("answer_claim", rows["claim"], answer="approve")
    other.does("add_scene", title="Theirs")
    theirs = rows["scene"].pk + 1
    assert other.post("add_to_cast", theirs, character=rows["character"]).status_code == 404
    assert other.post("move_scene", theirs, before=rows["scene"]).status_code == 404


@pytest.mark.parametrize("junk", JUNK)
def test_junk_in_every_field_at_once_is_never_a_server_error(table, rows, junk):
    """One field at a time is in test_junk.py."""
    names = """name code answer threshold amount skill text player title before character mood
        forced profile on rule target gift faces sets d6 d10 use place dice beat 1-price 1-amount
        way spread package what xp old number herb price item scope minutes condition base left
        taker kind memories seen who task rival days story hp angle key hated action love_slot_0
        approach exit footing figure value conflict quarry lead gap sentence job 1-memories
        1-threshold alias hidden side like fate points shown defaults session split
        going stat audience readers tags text_stamp notes aloud picked"""
    for name, kinds in routes():
        if not name.startswith(("end_", "undo", "delete_", "remove_", "improvise_")):
            arguments, data = [rows[kind] for kind in kinds], dict.fromkeys(names.split(), junk)
            assert table.gm.post(name, *arguments, **data).status_code < 500, name
    query = dict.fromkeys(("as", "scene", "who", "before", "days", "q", "d6", "target"), junk)
    query |= dict.fromkeys(("session", "page", "tag", "sort", "topic", "since", "title"), junk)
    for name in ("play", "scenes", "log", "downtime", "rules", "roller", *LISTS):
        assert table.gm.get(name, **query).status_code == 200
    assert table.gm.get("forecast", rows["scene"], party=junk).status_code == 200
    assert table.gm.get("declare", rows["character"], "archery", **query).status_code == 200


@pytest.mark.only("sqlite")  # for its time: test_junk.py visits each route on both
def test_every_page_has_one_heading_unique_ids_and_keeps_text_as_text(table, rows):
    brute = Character.objects.get(name="Brute")
    queries = [{}, {"as": brute.pk, "scene": rows["scene"].pk, "who": brute.pk}]
    queries += [
        {"as": rows["character"].pk, "scene": rows["scene"].pk, "who": rows["character"].pk}
    ]
    seen = 0
    for name, kinds in routes():
        for person in (table.gm, table.ana):
            for query in queries:
                response = person.get(name, *(rows[kind] for kind in kinds), **query)
                if response.status_code == 200 and name not in (
                    "portrait",
                    "scene_picture",
                    *NO_PAGES,
                ):
                    html, seen = response.content.decode(), seen + 1
                    ids = re.findall(r'\sid="([^"]*)"', html)
                    assert html.count("<h1") == 1, name
                    assert len(ids) == len(set(ids)), name
                    assert "<i>Ash" not in html, name
    assert seen == 3 * (71 + sum(area.pages for area in areas.areas()))


def test_no_migration_is_pending(db):
    output = io.StringIO()
    call_command("makemigrations", check=True, dry_run=True, stdout=output)
    assert "No changes" in output.getvalue()


def test_stored_state_survives_dumpdata_and_loaddata(table, rows, tmp_path):
    before = table.sheet(rows["character"])
    call_command("dumpdata", "characters", output=tmp_path / "dump.json", verbosity=0)
    table.gm.does("adjust", rows["character"], threshold="hp", amount=-1)
    call_command("loaddata", tmp_path / "dump.json", verbosity=0)
    assert table.sheet(rows["character"]) == before

"""Every page and action that both games have."""

from accounts.models import User
from archives.models import Application
from campaigns.models import Pairing, Seat, SeatClaim
from campaigns.web.responses import cleaned
from characters.models import Character, LedgerLine
from encounters.forecast import tokens
from encounters.forecast.cast import expected_in
from encounters.forecast.game import forecast_of
from notes.models import Note
from rules.forecast import RUNS
from scenes.models import GameSession, Illustration, Scene
from tests.abilities.tour import abilities
from tests.growth.clock_tour import clock
from tests.growth.tour_requests import filled, get, newest, picture, submit, tap, upload
from tests.schedule.dates import date_form
from tests.table import Person


def following(table):
    for person in (table.gm, table.ana):
        yield get(person, "play")
    yield get(table.screen, "screen")


def seats(table):
    gm, guest, token = table.gm, Person(table.campaign), table.campaign.invitation
    yield get(gm, "home", [])
    yield get(gm, "imported")
    yield get(gm, "choose_seat")
    for person in (gm, table.ana):
        for route in ("table", "log", "rules", "roller", "bin"):
            yield get(person, route)
    yield get(gm, "log", q="armor")
    yield get(table.screen, "screen", plain="")
    yield tap(gm, "rename_campaign", name="The long road")
    yield tap(gm, "show_foe_health", shown="bar")
    yield get(guest, "join", [token])
    yield submit(guest, "join", [token], name="Cy")
    cy = newest(Seat)
    yield tap(gm, "set_co_gm", cy, on="on")
    yield tap(gm, "set_co_gm", cy)
    claim = SeatClaim.objects.create(seat=cy, user=cy.user)
    yield tap(gm, "answer_claim", claim, answer="refuse")
    yield tap(gm, "rename_seat", cy, name="Cyril")
    yield tap(gm, "remove_seat", cy)
    yield get(gm, "table")
    yield tap(gm, "restore_seat", cy)
    yield tap(gm, "remove_seat", cy)
    yield tap(gm, "pair", code=Pairing.objects.create().code)
    yield tap(gm, "set_inviting")
    yield tap(gm, "reset_invitation")
    yield from remote_play(table)


def notes(table, villain):
    gm, ana, text = table.gm, table.ana, f"[[{villain}]] holds [[Place 3]], and [[Nowhere]]."
    yield get(gm, "new_note")
    yield submit(gm, "new_note", title="The ford", text=text, tags="place")
    note = newest(Note)
    yield get(gm, "edit_note", note)
    yield filled(gm, "edit_note", note, text=f"{text} %%He is afraid.%%")
    yield get(gm, "note_history", note, version=1)
    yield tap(gm, "restore_version", note, version=1)
    yield tap(gm, "share_note", note, audience="everyone")
    for person in (gm, ana):
        yield get(person, "notes")
        yield get(person, "notes", tag="place")
        yield get(person, "notes", q="toll")
        yield get(person, "note", note)
        yield get(person, "mentions", "character", villain)
        yield get(person, "link_names", q="pla")
        yield get(person, "search", q="toll")
    yield tap(gm, "delete_note", note)
    yield tap(gm, "restore_note", note)


def roster(table, ash, villain):
    gm, ana = table.gm, table.ana
    for person in (gm, ana):
        yield get(person, "characters")
        for route in ("character", "edit_character", "print_character", "experience"):
            yield get(person, route, ash)
    yield get(gm, "characters", sort="met")
    yield get(gm, "characters", sort="gone")
    yield get(gm, "characters", q="local 7")
    yield get(gm, "character", villain)
    yield get(ana, "own_sheet")
    yield filled(gm, "edit_character", villain, name="Old Varr")
    yield get(gm, "edit_gm_notes", villain)
    yield filled(gm, "edit_gm_notes", villain, notes="He fears [[Ash]].")
    yield tap(ana, "jot", ash, text="Ask about the toll", base="")
    yield tap(ana, "set_portrait", ash, picture=picture())
    yield get(ana, "portrait", ash, newest(Character, pk=ash.pk).portrait_id)
    yield tap(gm, "lend_character", ash, player=table.ben.seat)
    yield tap(gm, "lend_character", ash)
    yield tap(gm, "hand_character", ash)
    yield tap(ana, "take_character", ash)
    yield tap(gm, "award", who=[ash], xp=5)
    yield tap(gm, "take_back", newest(LedgerLine))
    yield tap(gm, "award", who=[ash], xp=9)
    yield get(gm, "new_gmc")
    yield tap(gm, "duplicate_character", villain)
    copy = newest(Character)
    yield tap(gm, "meet_fate", copy, fate="dead")
    yield tap(gm, "delete_character", copy)
    yield tap(gm, "restore_character", copy)
    yield get(gm, "library")
    yield submit(gm, "library", picked=[row[0] for row in gm.get("library").context["rows"][:2]])
    yield get(gm, "import_gmcs")
    csv = b"\n".join(gm.get("export_gmcs").content.splitlines()[:4]).replace(b"Local", b"New")
    yield submit(gm, "import_gmcs", file=upload(csv))
    yield submit(gm, "import_gmcs", text=gm.post("import_gmcs", file=upload(csv)).context["text"])
    yield get(ana, "download_character", ash)
    yield get(ana, "applications")
    yield tap(ana, "apply", file=upload(ana.get("download_character", ash).getvalue()))
    yield get(gm, "applications")
    yield tap(gm, "answer_application", newest(Application), name="Ash the younger")
    yield tap(gm, "delete_character", newest(Character))


def prep(table, ash, villain, brute):
    """Gives the scene that is to be played."""
    gm = table.gm
    yield tap(gm, "add_scene", title="The ford")
    scene = newest(Scene)
    for gmc in (villain, brute):
        yield tap(gm, "add_to_cast", scene, character=gmc)
    yield get(gm, "edit_scene", scene)
    yield filled(gm, "edit_scene", scene, notes="[[Old Varr]] waits at [[The ford]].")
    yield tap(gm, "add_picture", scene, picture=picture())
    shown = newest(Illustration)
    yield tap(gm, "show_picture", shown, on="on")
    yield get(gm, "scene_picture", scene, shown.picture_id)
    yield tap(gm, "delete_picture", shown)
    yield tap(gm, "restore_picture", shown)
    yield get(gm, "scene", scene)
    yield tap(gm, "duplicate_scene", scene)
    copy = newest(Scene)
    yield tap(gm, "rename_scene", copy, title="The camp")
    yield tap(gm, "move_scene", copy, before=scene)
    yield tap(gm, "skip_scene", copy, on="on")
    yield tap(gm, "skip_scene", copy)
    yield tap(gm, "delete_scene", copy)
    yield tap(gm, "restore_scene", copy)
    yield tap(gm, "add_extras", copy, number=2, name="Raider", like=brute)
    yield tap(gm, "remove_from_cast", table.appearance(copy, brute))
    yield tap(gm, "mask", table.appearance(scene, brute), alias="A hooded man")
    yield get(gm, "scenes")
    yield get(gm, "scenes", scene=scene)
    for who in (ash, villain):
        yield get(gm, "scenes", scene=scene, who=who)
    yield get(gm, "scenes", q="local 7")
    yield tap(gm, "add_session")
    yield tap(gm, "delete_session", newest(GameSession))
    yield tap(gm, "rename_session", scene.session, title="The toll")
    yield get(gm, "print_session", scene.session)
    yield from following(table)
    yield tap(gm, "start_scene", copy)
    yield tap(gm, "move_on", scene)
    yield tap(gm, "undo", table.last_entry)
    yield tap(gm, "redo", table.campaign.entries.filter(undoable=True).latest("pk"))
    yield tap(gm, "reveal", table.appearance(scene, brute), name="on")
    yield tap(gm, "take_side", table.appearance(scene, brute), side="foes")
    yield from following(table)
    yield get(gm, "play", q="local 7")
    yield get(gm, "call_page")
    yield get(gm, "downtime")
    yield from clock(table, brute)
    yield from abilities(table, scene, ash, brute)
    return scene


def emptying(table):
    gm = table.gm
    yield tap(gm, "add_scene", title="A dead end")
    scene = newest(Scene)
    yield tap(gm, "add_picture", scene, picture=picture())
    yield tap(gm, "delete_scene", scene)
    yield tap(gm, "delete_note", newest(Note, title="The ford"))
    yield get(gm, "bin")
    yield get(gm, "empty_bin", scene=scene)
    yield get(gm, "empty_bin")
    yield submit(gm, "empty_bin", seen=gm.get("empty_bin").context["seen"])


def between_game_sessions(table):
    gm = table.gm
    yield submit(gm, "schedule_game", **date_form(gm, teaser="Who sent Varr?"))
    recap = GameSession.objects.filter(ended__isnull=False).latest("ended").recap
    yield get(gm, "campaign_home")
    yield tap(gm, "share_note", recap, audience="everyone")
    yield get(table.ana, "campaign_home")
    yield get(gm, "note_markdown", recap)
    yield get(gm, "home", [])
    yield from following(table)
    yield get(table.screen, "screen", plain="")
    yield get(table.ana, "take_home")
    yield tap(gm, "take_up_play")


def remote_play(table):
    gm, host = table.gm, User.objects.filter(pk=table.gm.seat.user_id)
    host.update(is_superuser=True)
    yield get(gm, "table")
    yield tap(gm, "set_tunnel", address="https://tunnel.invalid")
    yield get(gm, "table")
    yield tap(gm, "set_tunnel", forget="")
    host.update(is_superuser=False)


def forecast(table, scene):
    """The batch that it asks for is a forecast's last, of one fight."""
    yield get(table.gm, "forecast", scene)
    game = forecast_of(table.campaign)
    job, _ = game.prepare(expected_in(scene), cleaned(game.form(game.defaults)))
    job = job.but(tally=job.tally.but(runs=RUNS - 1))
    yield tap(table.gm, "forecast_more", scene, job=tokens.signed(job, scene))


def wrap_up(table, ash, scene):
    gm = table.gm
    yield tap(gm, "improvise", split="on", going=[ash])
    split = newest(Scene)
    yield tap(gm, "watch_scene", scene)
    yield tap(gm, "end_scene", scene)
    yield tap(gm, "improvise_next", split)
    yield tap(gm, "mark_absent", ash, on="on")
    yield get(gm, "wrap_up", scene.session)
    yield tap(gm, "end_session", scene.session, who=[ash], xp=1)
    yield from between_game_sessions(table)
    for route in ("export_campaign", "export_notes", "export_gmcs"):
        yield get(gm, route)
    yield from emptying(table)
    yield tap(gm, "delete_campaign")

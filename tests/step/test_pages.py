"""Step characters, rolls and house tables, through their pages."""

from characters import roster_import
from characters.models import Character, LedgerLine
from characters.step.house_tables import tables_of
from play.step.models import StepRoll
from rules.step.house_tables import LAYOUTS
from rules.step.tables import DEFAULTS
from tests.characters.test_roster import confirm, preview
from tests.table import text_of


def tables(table):
    table.campaign.memo.clear()
    return tables_of(table.campaign)


def test_a_campaign_is_of_the_game_that_was_picked(table):
    page = table.gm.client.post("/", {"name": "New", "game": "step"}, follow=True)
    assert page.context["seat"].campaign.game == "step"


def test_a_pc_is_made_only_when_her_points_add_up(table):
    form = table.ana.get("new_pc", like="Archer").context["form"]
    data = {field.name: field.value() or "" for field in form} | {"name": "Ash"}
    url = table.ana.url("new_pc")
    assert "1 Attribute point too many" in text_of(table.ana.client.post(url, data | {"will": 3}))
    assert "1 too many in Attributes" in text_of(table.ana.post("new_pc", **data | {"will": 3}))
    table.ana.client.post(url, data)
    assert "Ranged 3 Step 8 · d10+d8" in table.ana.reads("character", Character.objects.get())


def test_a_quick_gmc_can_have_claws_and_a_size_by_weight(table):
    data = {"reflexes": 2, "coordination": 3, "physique": 7, "will": 3, "move": 12, "name": "Bear"}
    assert "Give its Steps" in text_of(table.gm.post("new_gmc", **data, own_weapons="Claws"))
    table.gm.post("new_gmc", **data, pounds=400, own_weapons="Claws +2", own_armor="Fur +1")
    assert "Size 5 · Move 12 yards" in (
        page := table.gm.reads("character", Character.objects.get())
    )
    assert "Claws d8 to hit, 2d10 damage" in page


def test_an_edit_changes_only_what_was_changed_and_a_player_only_her_gear(table):
    ash = table.pc("Ash", table.ana, weapons="Bow", xp=2)
    form = {k: v for k, v in table.gm.form("edit_character", ash).items() if v != ""}
    table.ana.does("buy", ash, what="Lore 1")
    table.gm.post("edit_character", ash, **form | {"armor": "Chain"})
    table.ana.post("edit_character", ash, name="Ash", will=9, shield="Buckler")
    now = table.sheet(ash)
    assert (now.rating("Lore"), now.attributes["will"], now.armor.name, now.shield.name) == (
        1,
        3,
        "Chain",
        "Buckler",
    )
    assert [each.name for each in now.weapons] == ["Bow"]


def test_xp_is_awarded_spent_once_and_taken_back(table):
    ash = table.pc("Ash", table.ana)
    scene = table.scene("A", start=True)
    assert 'value="3"' in table.gm.get("wrap_up", scene.session).content.decode()
    table.gm.does("end_session", scene.session, who=[ash.pk], xp=3)
    table.ana.does("buy", ash, what="Dodge 1")
    assert "not on offer" in table.ana.is_refused("buy", ash, what="Dodge 1")
    award, purchase = LedgerLine.objects.order_by("pk")
    assert "has been spent" in table.gm.is_refused("take_back", award)
    table.gm.does("take_back", purchase)
    assert (table.sheet(ash).xp, table.sheet(ash).skills) == (3, ())


def test_wounds_are_set_rested_off_and_death_is_the_gms(table):
    ash, bree = table.pc("Ash", table.ana), table.pc("Bree", wounds=1)
    table.ana.does("set_wounds", ash, level=3)
    assert "Only the GM" in table.ana.is_refused("set_wounds", ash, level=6)
    table.gm.does("end_scene", table.scene("A", start=True))
    assert (table.sheet(ash).wounds, table.sheet(bree).wounds) == (3, 0)
    assert "Ash : Wounded → Injured" in table.gm.reads("downtime", days=3)
    table.gm.does("rest", who=[ash.pk], days=3)
    table.gm.does("meet_fate", ash, fate="dead")
    assert "Ash is dead" in table.ana.reads("play")
    table.gm.does("meet_fate", ash)
    assert table.sheet(ash).wounds == 5


def test_a_task_shows_its_odds_and_keeps_its_dice_through_undo(table):
    ash = table.pc("Ash", table.ana, skills="Climbing 3")
    task = {"trait": "Climbing", "difficulty": 7, "modifiers": "Half cover", "steps": 1}
    page = table.ana.reads("task", ash, **task)
    assert "Step 7 · 2d8" in page
    assert "Against 9: 56%" in page
    for faces in ((4, 5), (1, 1)):
        table.dice.will_show(*faces)
        table.ana.does("roll_own", ash, **task)
        assert "Ash: Climbing. A success" in table.screen.reads("screen")
        table.gm.does("undo", table.last_entry)
    assert "d8 cannot show 9" in table.ana.is_refused(
        "roll_own", ash, real="on", faces="9 1", **task
    )


def test_a_hidden_difficulty_reaches_nobody_but_the_gm(table):
    ash = table.pc("Ash", table.ana)
    table.gm.does("call_task", who=[ash.pk], kind="task", trait="Notice", typed=87, hidden="on")
    seen = [table.ana.reads("play")]
    table.ana.does("roll_attempt", StepRoll.objects.get(), real="on", faces="5")
    seen += [table.ana.reads("play"), table.ana.reads("log"), table.screen.reads("screen")]
    assert "87" not in "".join(seen)
    assert "A failure" in seen[1]
    assert "against 87, kept hidden" in table.gm.reads("log")


def test_a_failed_horror_test_lasts_for_the_scene(table):
    ash = table.pc("Ash")
    scene = table.scene("The crypt", start=True)
    assert "needs a difficulty" in table.gm.is_refused("call_task", who=[ash.pk], kind="horror")
    table.dice.will_show(4)
    table.gm.does("call_task", who=[ash.pk], kind="horror", difficulty=4, trait="Lore")
    assert "Horrified −1 Step" in table.gm.reads("character", ash)
    table.gm.does("end_scene", scene)
    assert table.sheet(ash).conditions == ()


def test_neither_side_of_a_contest_is_shown_until_both_have_rolled(table):
    ash, witch = table.pc("Ash", table.ana), table.gmc("Witch", will=5)
    table.scene("The hut", witch, start=True)
    table.dice.will_show(7)
    table.gm.does("call_contest", kind="magic", who=[witch.pk], rival=ash)
    assert "d12" not in table.ana.reads("play") + table.ana.reads("log")
    table.ana.does("roll_attempt", StepRoll.objects.get(character=ash), real="on", faces="7")
    assert "Ash resists the spell of Witch" in table.screen.reads("screen")


def test_toughness_rolls_by_itself_unless_the_dice_are_real(table):
    ash, bree = table.pc("Ash", table.ana), table.pc("Bree", table.ben)
    table.ben.does("choose_dice", on="on")
    table.dice.will_show(2)
    table.gm.does("endanger", who=[ash.pk, bree.pk], source="stone", number=3)
    assert (table.sheet(ash).wounds, table.sheet(bree).wounds) == (3, 0)
    table.ben.does("roll_attempt", StepRoll.objects.get(character=bree), real="on", faces="7")
    assert "Bree takes 1 Wound: Stunned" in table.screen.reads("screen")


def test_every_house_table_saves_unchanged_as_it_is_shown(table):
    for key in LAYOUTS:
        assert table.changes(key).status_code == 302, key
    assert tables(table) == DEFAULTS


def test_a_house_table_holds_at_once_says_whose_it_is_and_is_reset(table):
    ash = table.pc("Ash", table.ana, weapons="Dagger")
    assert "Default The book’s own table is lost" in table.ana.reads("rules", q="step ladder")
    table.changes("ladder", _2_dice="2d4")
    table.changes("weapons", _1_steps=2)
    table.changes("skills", _17_name="Sailing", _17_attribute="will")
    page = table.ana.reads("character", ash)
    assert "Dagger 2d4 to hit, d12 damage" in page
    assert "Sailing Step 3 · 2d4" in page
    assert "House This campaign has its own" in table.ana.reads("rules", q="step ladder")
    table.gm.does("undo", table.last_entry)
    for key in ("ladder", "weapons"):
        table.gm.post("house_table", key, reset="on")
    assert tables(table) == DEFAULTS


def test_a_bad_house_table_is_refused_with_its_cause_and_handed_back(table):
    faults = {
        "“d” is not dice": ("ladder", {"_0_dice": "d"}),
        "The rules call on “Easy”": ("difficulties", {"_0_name": "Simple"}),
        "Average cannot be lower than Easy": ("difficulties", {"_0_number": 9}),
        "Two rows are called": ("weapons", {"_1_name": "CLUB"}),
        "Injured needs a higher margin than Stunned": ("wounds", {"_1_margin": 1}),
        "Will is an Attribute": ("skills", {"_1_name": "will"}),
        "from -9 to 0": ("armor", {"_0_reflexes": 2}),
    }
    for cause, (key, cells) in faults.items():
        response = table.changes(key, **cells)
        assert cause in text_of(response)
        assert f'value="{next(iter(cells.values()))}"' in response.content.decode()
    assert tables(table) == DEFAULTS


def test_a_table_that_was_changed_meanwhile_is_not_saved_over_unasked(table):
    stale = table.rows("armor") | {"form-0-toughness": 2}
    table.changes("armor", _1_toughness=4)
    assert "changed since you opened it" in text_of(table.gm.post("house_table", "armor", **stale))


def test_changing_tables_breaks_neither_a_character_nor_a_blow_under_way(table):
    ash = table.pc("Ash", table.ana, skills="Acrobatics 2", weapons="Dagger", armor="Leather")
    gob = table.gmc("Gob")
    table.combat(gob, reflexes=(7, 2))
    table.acts(table.ana, ash, "attack", target=gob)
    for key in ("weapons", "skills"):
        assert table.changes(key, _1_DELETE="on").status_code == 302
    table.changes("armor", _0_DELETE="on")
    table.changes("difficulties", _1_number=6)
    table.dice.will_show(6, 9, 2)
    table.defends(table.gm, gob, "none")
    assert table.sheet(gob).wounds == 3
    page = table.ana.reads("character", ash)
    assert all(
        each in page for each in ("Acrobatics 2 Step 5", "Dagger damage +1", "Leather Toughness +1")
    )


def test_sheets_follow_a_renamed_row(table):
    ash = table.pc("Ash", skills="Acrobatics 2", armor="Chain")
    table.changes("armor", _1_name="Mail", _1_toughness=5)
    table.changes("skills", _1_name="Tumbling")
    page = table.gm.reads("character", ash)
    assert ("Mail Toughness +5" in page, "Tumbling 2" in page, "Acrobatics" in page) == (
        True,
        True,
        False,
    )


def test_a_called_roll_outlives_its_skill(table):
    ash = table.pc("Ash", table.ana, reflexes=4)
    table.gm.does("call_task", who=[ash.pk], kind="task", trait="Acrobatics")
    table.changes("skills", _1_DELETE="on")
    assert "Acrobatics Step 4" in table.ana.reads("play")


def test_the_roster_goes_out_as_csv_and_comes_back_the_same(table):
    table.changes("weapons", _4_DELETE="on")
    rows = table.gm.get("library").context["rows"]
    assert len(rows) == 21
    table.gm.post("library", picked=[row[0] for row in rows])
    before, data = (
        list(roster_import.entries(table.gm.seat).values()),
        table.gm.get("export_gmcs").content,
    )
    Character.objects.all().delete()
    confirm(table.gm, preview(table.gm, data))
    assert list(roster_import.entries(table.gm.seat).values()) == before


def test_a_bad_row_is_named_with_its_reason(table):
    text = """name;WILL;Physique;Coordination;Reflexes;Skills;Weapon
Good;3,0;3;3;3;dodge 2, Lore: 1;sword
Weak;0;3;3;3;;
Odd;3;3;3;3;Sailing 2;
Armed;3;3;3;3;;Sword +5
"""
    lines, _ = roster_import.preview(table.gm.seat, text)
    assert lines[0].summary.endswith("Dodge 2 · Lore 1 · Sword · Size 2 · Move 10")
    for line, cause in zip(
        lines[1:],
        ("Will is “0”", "no Skill called “Sailing”", "Sword is in the tables"),
        strict=True,
    ):
        assert cause in line.fault


def test_the_sample_has_six_ready_made_pcs_and_is_one_tap_from_combat(table):
    page = table.gm.client.post("/sample/", {"game": "step"}, follow=True)
    assert "Start combat" in text_of(page)
    assert len(Character.party(page.context["seat"].campaign)) == 6
    assert "Parry must also reach Heroic (15)" in text_of(table.stranger.client.get("/rules/step/"))

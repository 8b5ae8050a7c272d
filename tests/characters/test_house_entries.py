"""House Gifts and categories, from the builder to another campaign."""

import pytest

from archives.models import Application
from campaigns.actions import create_campaign
from characters.models import Character, CharacterDraft, LedgerLine
from reference.sixten.actions import save_entry
from rules.sixten.house.checking import MAX_ENTRIES, MAX_TEXT
from rules.sixten.sheet import Flaw
from rules.sixten.skills import FIELDS, Category, Scope, Skill
from tests import house
from tests.archives.test_files import brings
from tests.characters.test_pages import GMC, finish
from tests.characters.test_roster import confirm, preview
from tests.rules.house_entries import ROW, SEA_LEGS
from tests.table import Person, text_of

ROWING = Category(Skill.ATHLETICS, ROW)
HUNTER = 4  # a package with one category of Athletics


@pytest.fixture(autouse=True)
def entries(table):
    house.add(table, ROW)
    house.add(table, SEA_LEGS)


@pytest.fixture
def ash(table):
    finish(table.ana, 1, HUNTER, gift=SEA_LEGS.id, athletics_categories=ROW.id)
    return Character.objects.get(name="Ash")


@pytest.fixture
def abroad(table):
    return Person(create_campaign(table.gm.seat.user, "Abroad").campaign, table.gm.seat.user)


def remove_both(table):
    house.remove(table, SEA_LEGS)
    house.remove(table, ROW)


def file_of(table, pc):
    return table.ana.get("download_character", pc).getvalue()


def test_the_builder_takes_a_house_gift_and_category(ash):
    assert (ash.sheet.gifts, ash.sheet.categories[0]) == ((SEA_LEGS,), ROWING)


def test_the_builder_warns_of_a_house_gift_that_is_no_use(table):
    page = text_of(finish(table.ana, 1, HUNTER, gift=SEA_LEGS.id, name=""))
    assert "Sea Legs is no use as it stands: swap it?" in page


def test_a_draft_loses_only_what_was_removed(table):
    ticks = ["run", "lift", ROW.id]
    finish(table.ana, 1, 2, gift=SEA_LEGS.id, athletics_categories=ticks, name="")
    remove_both(table)
    page = table.ana.reads("build_pc")
    assert "1 Athletics category left One that you picked is not in the house rules now." in page
    assert "Your Gift is not in the house rules now." in page
    assert CharacterDraft.objects.exists()


@pytest.mark.parametrize("page", ["character", "print_character"])
def test_a_sheet_says_what_a_house_gift_does(table, ash, page):
    assert "for 1 Eq, once a scene: +1d10. The deck never throws you." in table.ana.reads(page, ash)


def test_removed_entries_are_marked_on_the_sheet(table, ash):
    assert "not in the house rules" not in table.ana.reads("character", ash)
    remove_both(table)
    page = table.ana.reads("character", ash)
    assert "Sea Legs not in the house rules" in page
    assert "Athletics (Row) not in the house rules" in page


def test_removed_entries_survive_an_edit(table, ash):
    remove_both(table)
    ticks = {"gifts": [SEA_LEGS.id, "passion"], "athletics_categories": [ROW.id, "run"]}
    table.gm.saves("edit_character", ash, **ticks)
    sheet = table.sheet(ash)
    assert (sheet.gifts, sheet.categories[0]) == ((SEA_LEGS, "passion"), ROWING)


def test_the_gm_grants_a_house_gift(table):
    bree = table.pc("Bree")
    table.gm.saves("edit_character", bree, gifts=[SEA_LEGS.id])
    assert table.sheet(bree).gifts == (SEA_LEGS,)


def test_the_gm_cannot_give_an_eleventh_category(table, ash):
    eleven = {"athletics_categories": [*FIELDS[Skill.ATHLETICS], ROW.id]}
    response = table.gm.post("edit_character", ash, **table.gm.form("edit_character", ash) | eleven)
    assert "Athletics has at most 10 categories." in text_of(response)


def test_a_bought_house_category_is_taken_back_after_a_rename(table):
    bree = table.pc("Bree", table.ben)
    table.gm.does("award", who=[bree.pk], xp=1)
    assert "Athletics: Row" in table.ben.reads("experience", bree)
    table.ben.does("buy", bree, what="athletics:h_row", xp=1)
    assert table.sheet(bree).categories == (ROWING,)
    house.add(table, ROW.but(name="Scull"))
    table.gm.does("take_back", LedgerLine.objects.latest("pk"))
    assert table.sheet(bree).categories == ()
    assert "Bree spends 1 XP: Athletics: Row" in table.log()


def test_a_removed_category_cannot_be_bought(table):
    bree = table.pc("Bree", table.ben)
    remove_both(table)
    refusal = table.ben.is_refused("buy", bree, what="athletics:h_row", xp=0)
    assert "neither the book nor the house rules" in refusal


def test_an_item_can_be_good_for_a_house_category(table, ash):
    table.ana.does("add_item", ash, name="Ash oar", dice="+1d6", scope=ROW.id)
    assert table.sheet(ash).items[0].scope == Scope(field=ROW)


def test_a_flaw_in_a_removed_category_survives_an_edit(table):
    table.gm.post("new_gmc", **GMC, narrow_flaws=ROW.id)
    varr = Character.objects.get()
    remove_both(table)
    table.gm.saves("edit_character", varr, narrow_flaws=[ROW.id, "Grace (Ride)"])
    assert list(map(str, table.sheet(varr).flaws)) == ["Athletics (Row)", "Grace (Ride)"]


@pytest.mark.parametrize("is_removed", [False, True])
def test_a_flaw_in_a_house_category_goes_to_a_spreadsheet_and_back(table, is_removed):
    row = house.add(table, ROW.but(name="Row, scull (or paddle)"))
    table.gm.post("new_gmc", **GMC, flaws="Reason", narrow_flaws=ROW.id)
    if is_removed:
        remove_both(table)
    data = table.gm.get("export_gmcs").content
    assert b"Reason; Athletics (Row, scull (or paddle))" in data
    confirm(table.gm, preview(table.gm, data.replace(b"Varr", b"Sun")))
    flaws = Character.objects.get(name="Sun").sheet.flaws
    assert flaws == (Flaw(Skill.REASON), Flaw(Skill.ATHLETICS, row))


def test_the_gm_sees_what_a_pc_brings_and_the_pc_keeps_it(table, ash, abroad):
    brings(abroad, file_of(table, ash))
    assert (
        "Brings the Gift “Sea Legs”, which is not in these house rules. "
        "Before you roll Athletics (Row), for 1 Eq, once a scene: +1d10."
    ) in abroad.reads("applications")
    abroad.does("answer_application", Application.objects.get(), name="Ash")
    assert Character.party(abroad.campaign)[0].sheet == ash.sheet


def test_an_arriving_pc_takes_the_campaigns_version_of_an_entry(table, ash, abroad):
    own = SEA_LEGS.but(name="Deck Feet", field=None)
    save_entry(abroad.seat, own)
    brings(abroad, file_of(table, ash))
    assert "Brings the Gift" not in abroad.reads("applications")
    abroad.does("answer_application", Application.objects.get(), name="Ash")
    assert Character.party(abroad.campaign)[0].sheet.gifts == (own,)


@pytest.mark.parametrize(
    ("good", "bad", "cause"),
    [
        (b'"d10": 1', b'"d10": 99', "The Gift “Sea Legs”"),
        (b'"h_sea_legs"', b'"passion"', "is one of the book’s"),
        (b'"Row"', b'" "', "Type a name"),
    ],
)
def test_a_file_with_a_faulty_entry_is_refused(table, ash, abroad, good, bad, cause):
    response = brings(abroad, file_of(table, ash).replace(good, bad))
    assert cause in response.json()["message"]
    assert not Application.objects.exists()


def with_gifts(pc, number, text):
    gifts = tuple(SEA_LEGS.but(id=f"g{each}", name=f"G{each}", text=text) for each in range(number))
    Character.objects.filter(pk=pc.pk).update(sheet=pc.sheet.but(gifts=gifts))
    return gifts


def test_a_printed_sheet_has_the_whole_of_each_house_gift(table, ash):
    text = "A long way round. " * 20 + "The end."
    with_gifts(ash, 4, text)
    assert table.ana.reads("print_character", ash).count(text) == 4


def test_a_pc_with_every_gift_that_a_campaign_has_room_for_travels(table, ash, abroad):
    gifts = with_gifts(ash, MAX_ENTRIES, "語" * MAX_TEXT)
    brings(abroad, file_of(table, ash))
    assert Application.objects.get().sheet.gifts == gifts


def test_no_file_is_written_that_is_too_large_to_be_read(table, ash):
    with_gifts(ash, 4 * MAX_ENTRIES, "語" * MAX_TEXT)
    answer = table.ana.client.get(table.ana.url("download_character", ash))
    assert "Ash holds too much for a file, whose limit is 2 MB" in text_of(answer)

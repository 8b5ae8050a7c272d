"""The page of house rules, its editors, copying, and the campaign's reference."""

import io
import re

import pytest

from accounts.models import User
from archives import importing
from campaigns.actions import create_campaign
from campaigns.database.fields import to_json
from characters.sixten.models import HouseRules
from characters.sixten.rulebook import stored_entries
from reference.sixten import actions
from rules.errors import RuleError
from rules.sixten import reference
from rules.sixten.house import describing
from rules.sixten.house.kinds import EntryKind
from rules.sixten.house.option_words import OPTIONS
from rules.sixten.house.options import UNSET, USUAL
from rules.sixten.house.rulebook import BOOK, Rulebook
from tests import house
from tests.archives import trips
from tests.growth.tour_requests import upload
from tests.house_rules.samples import FILE, ROWS, RULES, taken
from tests.table import Person, text_of

LAW = ROWS[EntryKind.CATEGORIES]


@pytest.fixture
def entries(table):
    actions.take_rules(table.gm.seat, RULES)
    return house.rulebook(table).house


def shown(person, kind, entry):
    """What the editor would send if nothing were typed."""
    page = person.get("edit_house_entry", kind, entry).context
    forms = [page["form"], *(page["form"].effects.rows if page["form"].effects else ())]
    values = {field.html_name: field.value() for form in forms for field in form}
    return {"stamp": page["stamp"]} | {name: value for name, value in values.items() if value}


def test_each_editor_adds_what_was_typed(table):
    for kind, row in ROWS.items():
        assert table.gm.post("new_house_entry", kind, **row).status_code == 302
    added = [kind.among(house.rulebook(table).house)[0] for kind in EntryKind]
    gift, herb, profile, category, condition = added
    assert (gift.field, gift.dice.d6, gift.price.eq, gift.effects[0].number) == ("run", 1, 1, 2)
    assert (herb.faces, herb.minutes, herb.prices) == ((2, 6), 180, (2, 4))
    assert profile.entries.count(None) == 1
    assert (category.name, category.skill) == ("Law", "education")
    assert describing.rules(condition) == ["No Intuition or Swim rolls. Sullen throughout."]


def test_saving_an_editor_as_it_was_shown_changes_nothing(table, entries):
    for kind in EntryKind:
        for entry in kind.among(entries):
            sent = shown(table.gm, kind, entry)
            assert table.gm.post("edit_house_entry", kind, entry, **sent).status_code == 302
    assert house.rulebook(table).house == entries


def test_a_refused_form_keeps_what_was_typed(table):
    row = ROWS[EntryKind.GIFTS] | {"name": "Passion", "text": "<b>Mine", "effect1-amount": "17"}
    page = table.gm.post("new_house_entry", "gifts", **row).content.decode()
    assert "The book has “Passion” already" in page
    assert "&lt;b&gt;Mine" in page
    assert 'name="effect1-amount" value="17"' in page


def test_a_form_sent_twice_adds_one_entry(table):
    table.gm.post("new_house_entry", "categories", **LAW)
    assert "called “Law” already" in text_of(table.gm.post("new_house_entry", "categories", **LAW))
    assert len(house.rulebook(table).house.categories) == 1


@pytest.mark.parametrize("happened", ["changed", "removed"])
def test_another_gms_newer_edit_is_noticed_and_can_be_overruled(table, entries, happened):
    profile = entries.profiles[0]
    mine = shown(table.gm, "profiles", profile) | {"name": "Mine"}
    (house.add if happened == "changed" else house.remove)(table, profile.but(name="Theirs"))
    refused = table.gm.post("edit_house_entry", "profiles", profile, **mine)
    assert f"has been {happened} since you opened it" in text_of(refused)
    assert "Mine" not in table.gm.reads("house_rules")
    again = mine | {"stamp": refused.context["stamp"]}
    table.gm.post("edit_house_entry", "profiles", profile, **again)
    assert house.rulebook(table).house.profiles == (profile.but(name="Mine"),)


def test_a_profile_is_compared_as_it_is_typed(table):
    assert "harder than any" in table.gm.reads("new_house_entry", "profiles", entries="6/7 " * 15)
    assert "this has 2" in table.gm.reads("new_house_entry", "profiles", entries="6/7 F")


def test_a_profile_has_its_sparkline_in_its_editor_on_its_card_and_where_it_is_pinned(table):
    def bars(response):
        """Of the last sparkline, since the book's profiles come first."""
        spark = re.findall(r'<svg class="spark".*?</svg>', response.content.decode())[-1]
        found = re.findall(
            r'class="(bar|fail)" x="(\d+)" y="(\d+)" width="5" height="(\d+)"', spark
        )
        return [(kind, *map(int, numbers)) for kind, *numbers in found]

    entries = "6/7 F 1/10 " + "3/5 " * 12
    shape = [("bar", 0, 0, 24), ("fail", 7, 22, 2), ("bar", 14, 20, 4)]
    shape += [("bar", x, 12, 12) for x in range(21, 99, 7)]
    assert bars(table.gm.get("new_house_entry", "profiles", entries=entries)) == shape
    table.gm.post("new_house_entry", "profiles", name="The Spike", entries=entries)
    [profile] = house.rulebook(table).house.profiles
    assert bars(table.gm.get("edit_house_entry", "profiles", profile.id)) == shape
    assert bars(table.gm.get("house_rules")) == shape
    brute = table.gmc("Brute")
    scene = table.scene("The ford", brute)
    assert bars(table.gm.get("scenes", scene=scene.pk, who=brute.pk)) == shape


def test_every_choice_of_every_option_can_be_set(table):
    for option in OPTIONS:
        for choice in reversed(option.choices):
            table.gm.does("set_option", option=option.key, choice=choice.value)
            assert option.chosen(house.rulebook(table).options) == choice
    assert house.rulebook(table).options == USUAL


def test_an_option_out_of_range_is_refused(table):
    assert "from 0 to 99" in table.gm.is_refused("set_option", option="session_xp", choice=100)


def test_an_older_campaign_changes_only_the_option_that_was_set(table):
    HouseRules.objects.all().delete()
    table.gm.does("set_option", option="skill_cap", choice=5)
    assert house.rulebook(table).options == UNSET.but(skill_cap=5)
    table.gm.does("undo", table.last_entry)
    assert house.rulebook(table) == BOOK


def confirm(table, preview, parts=None):
    page = preview.context
    parts = [part.key for part in page["parts"]] if parts is None else parts
    values = {name: page[name] for name in ("source", "data", "stamp")}
    return table.gm.post("take_house_rules", parts=parts, **values)


def test_a_file_is_previewed_before_anything_is_taken(table):
    assert "Wyrd Blade New" in text_of(table.gm.post("take_house_rules", file=upload(FILE)))
    assert house.rulebook(table) == Rulebook(USUAL)


def test_one_undo_takes_back_a_whole_file(table):
    confirm(table, table.gm.post("take_house_rules", file=upload(FILE)))
    assert house.rulebook(table).house.gifts
    table.gm.does("undo", table.last_entry)
    assert house.rulebook(table) == Rulebook(USUAL)


def test_only_what_is_ticked_is_taken(table):
    confirm(table, table.gm.post("take_house_rules", file=upload(FILE)), ["profiles"])
    after = house.rulebook(table)
    assert (after.options, after.house.gifts, len(after.house.profiles)) == (USUAL, (), 1)


def test_gifts_are_not_taken_without_the_conditions_that_they_give(table):
    answer = confirm(table, table.gm.post("take_house_rules", file=upload(FILE)), ["gifts"])
    assert "What is ticked needs a part that is not." in text_of(answer)
    assert house.rulebook(table) == Rulebook(USUAL)


def test_a_preview_that_has_gone_out_of_date_is_shown_again(table):
    preview = table.gm.post("take_house_rules", file=upload(FILE))
    table.gm.post("new_house_entry", "categories", name="Falconry", skill="athletics")
    assert "Falconry Replaces yours" in text_of(confirm(table, preview))
    assert not house.rulebook(table).house.gifts


def test_the_download_is_the_campaigns_own_file(table, entries):
    data = table.gm.get("download_house_rules").content
    assert "has all of that already" in text_of(
        table.gm.post("take_house_rules", file=upload(data))
    )


def test_house_rules_are_copied_from_another_campaign_of_the_gm(table):
    other = create_campaign(table.gm.seat.user, "The other")
    actions.take_rules(other, RULES)
    confirm(table, table.gm.post("take_house_rules", campaign=other.campaign))
    assert house.rulebook(table).house == stored_entries(other.campaign_id)


def test_a_campaign_in_which_the_user_only_plays_cannot_be_copied(table, entries):
    ana = User.objects.get(username="Ana")
    hers = Person(create_campaign(ana, "Ana’s own").campaign, ana)
    answer = text_of(hers.post("take_house_rules", campaign=table.campaign))
    assert "of which you are a GM" in answer
    assert "Slow Fuse" not in answer


def test_a_player_reads_the_house_entries_in_the_reference_and_the_search(table, entries):
    page = table.ana.reads("rules")
    assert all(name in page for name in ("Wyrd Blade", "Névé Moss ★", "Falconry", "Frostbitten"))
    assert "Wyrd Blade" in table.ana.reads("search", q="grudge")


def test_the_public_reference_is_the_books(table, entries):
    page = text_of(table.gm.client.get("/rules/"))
    assert "Wyrd Blade" not in page
    assert "This campaign" not in page


def test_a_player_never_reads_of_a_profile(table, entries):
    house.add(table, entries.profiles[0].but(name="The Slow Match"))
    house.remove(table, entries.profiles[0])
    house.add(table, entries.profiles[0])
    assert "Slow" in table.gm.reads("log")
    assert "profile" not in " ".join(table.log(for_gm=False))
    for page, query in (("log", ""), ("rules", ""), ("search", "slow"), ("search", "harmless")):
        assert "The Slow" not in table.ana.reads(page, q=query)


def test_each_option_is_told_where_its_rule_stands():
    articles = {each.slug: each for each in reference.search("", taken())}
    assert all(articles[each.article].paragraphs[-1].mark == "This campaign" for each in OPTIONS)
    assert articles["opposed-rolls"].paragraphs[-1].text.endswith("the higher d10 wins.")


def test_a_herb_of_the_book_shows_the_faces_that_it_has_left():
    notes = {each.title: each.note for each in reference.search("", taken())}
    assert notes["Muzzy Leaves"] == "Mountains · not on the chart"
    assert notes["Poison"] == "Mountains · 2 on the d6"


def test_house_rules_travel_in_an_archive(table, entries):
    copy = trips.check_round_trip(table)
    assert stored_entries(copy.pk) == entries


def test_an_archive_with_house_rules_out_of_range_is_refused(table, entries):
    brute = table.gmc("Brute")
    role = table.appearance(table.scene("The ford", brute), brute)
    empty = entries.profiles[0].but(entries=())
    namesake = entries.gifts[0].but(name="Passion")
    damage = [
        ("A profile has 15 entries", "house_entry", {"held": {"profiles": [to_json(empty)]}}),
        ("A profile has 15 entries", "appearance", {"plan": to_json(role.plan.but(profile=empty))}),
        ("The book has “Passion”", "house_entry", {"held": {"gifts": [to_json(namesake)]}}),
        ("holds one house entry", "house_entry", {"held": {}}),
        ("line 1 of tables/house_entry", "house_entry", {"held": {"gifts": [{"id": 3}]}}),
        ("A Skill’s cap", "house_rules", {"options": {"skill_cap": 900}}),
    ]
    archive = trips.exported(table.campaign)
    for message, name, values in damage:
        data = trips.with_first_row(archive, name, **values)
        with pytest.raises(RuleError, match=message):
            importing.import_campaign(table.gm.seat.user, io.BytesIO(data))


def test_an_archive_from_before_house_rules_plays_by_the_rules_of_its_day(table, settings):
    with (settings.ASSETS / "tests/archives/kept/sixten-1.zip").open("rb") as archive:
        table.campaign = importing.import_campaign(table.gm.seat.user, archive)
    assert house.rulebook(table) == Rulebook(UNSET)
    assert "Options 1 changed" in Person(table.campaign, table.gm.seat.user).reads("house_rules")


def test_the_page_says_what_each_option_changes_and_what_the_book_says(table):
    page = table.gm.reads("house_rules")
    for option in OPTIONS:
        assert option.changes
        assert option.book
        assert f"{option.title} {option.changes} The book: {option.book}" in page

from itertools import pairwise

import pytest

from characters.models import Character
from notes.models import Note
from people.models import Relation
from people.web.graph import MAX_FACES, MAX_FACTIONS
from tests.people.cast import key, met, page, relate


def lines(person, **query):
    listed = person.get("web", **query).context["lines"]
    return [
        (source.name, line.label, target.name, line.effect and line.effect.figure, line.secret)
        for source, line, target in listed
    ]


def groups(person, **query):
    listed = person.get("web", **query).context["groups"]
    return {group.title: [face.name for face in group.faces] for group in listed}


def tell(person, character, skill, text):
    url = f"{person.url('reveal_hate', character)}?skill={skill}"
    return person.client.post(url, {"text": text, "known": "on"})


@pytest.mark.parametrize(
    ("spec", "label", "figure"),
    [
        ({"loves": ["Bree"], "love": 3}, "loves", "+1d6"),
        ({"loves": ["Bree"], "love": 4}, "loves", "+1d10"),
        ({"hates": ["bree"], "hate": 4}, "hates", "+1d10"),
        ({"deed": 1, "hates": ["Bree"], "hate": 3}, "hates", "+1 damage"),
        ({"deed": 1, "hates": ["Bree"], "hate": 4}, "hates", "+2 damage"),
        ({"deed": 1, "loves": ["Bree"], "love": 3}, "loves", None),
        ({"deed": 1, "loves": ["Bree"], "love": 4}, "loves", "+1 pull"),
    ],
)
def test_a_slot_is_a_line_with_what_it_gives(table, spec, label, figure):
    table.pc("Bree")
    table.pc("Ash", **spec)
    assert lines(table.gm) == [("Ash", label, "Bree", figure, True)]


def test_a_love_that_is_returned_is_one_line(table):
    table.pc("Ash", loves=["Bree"])
    table.pc("Bree", loves=["Ash"])
    assert lines(table.gm) == [("Ash", "love", "Bree", "+1d6", True)]
    assert "+1d6 each" in table.gm.reads("web")


def test_a_secret_feeling_is_not_merged_with_a_known_one(table):
    ash = table.pc("Ash", table.ana, loves=["Bree"])
    table.pc("Bree", loves=["Ash"])
    tell(table.ana, ash, "love", "Bree")
    assert len(lines(table.gm)) == 2
    assert lines(table.ben) == [("Ash", "loves", "Bree", "+1d6", False)]


@pytest.mark.parametrize("skill", ["love", "hate"])
def test_a_feeling_is_its_owners_and_the_gms_until_it_is_revealed(table, skill):
    met(table, "Varr")
    ash = table.pc("Ash", table.ana, **{f"{skill}s": ["Varr", "Zebras"]}, memories=["The fire"])
    assert len(lines(table.ana)) == 1
    assert "Zebras" in table.ana.reads("web")
    for route in (["web"], ["person", ash]):
        html = table.ben.get(*route, person=key(ash)).text
        assert not any(word in html for word in ("Varr", "Zebras", "The fire", " slot"))
    assert tell(table.ben, ash, skill, "Varr").status_code == 403
    tell(table.ana, ash, skill, "Varr")
    assert lines(table.ben) == [("Ash", f"{skill}s", "Varr", "+1d6", False)]


def test_a_gmcs_known_feeling_never_names_someone_who_is_not_met(table):
    table.gmc("Zorblat")
    table.pc("Ash", table.ana)
    varr = met(table, "Varr", hates=["Ash", "Zorblat"])
    assert lines(table.ana) == []
    for name in ("Ash", "Zorblat"):
        tell(table.gm, varr, "hate", name)
    assert lines(table.ana) == [("Varr", "hates", "Ash", "+1 damage", False)]
    assert "Zorblat" not in table.ana.get("person", varr).text
    assert not any("Varr" in line for line in table.log(for_gm=False))


def test_members_stand_in_their_faction_and_an_outsider_gets_a_line(either):
    either.pc("Ash")
    guild = page(either, "Guild", "faction", "everyone")
    relate(either, met(either, "Marl"), "leads", guild)
    relate(either, met(either, "Pim"), "spies for", guild, secret=True)
    relate(either, met(either, "Varr"), "robs", guild, outsider=True)
    assert groups(either.gm)["Guild"] == ["Guild", "Marl", "Pim"]
    assert groups(either.ana) == {
        "The party": ["Ash"],
        "Guild": ["Guild", "Marl"],
        "Others": ["Varr"],
    }
    assert lines(either.ana) == [("Varr", "robs", "Guild", None, False)]


def test_a_large_cast_opens_around_someone_and_says_what_is_left_out(either):
    ash = either.pc("Ash")
    people = Note.objects.bulk_create(
        Note(campaign=either.campaign, title=f"Clerk {number}", page_kind="person")
        for number in range(300)
    )
    Relation.objects.bulk_create(
        Relation(campaign=either.campaign, from_note=first, to_note=second, label="obeys")
        for first, second in pairwise(people)
    )
    relate(either, ash, "knows", people[0])
    drawn = either.gm.get("web").context["drawing"]
    assert MAX_FACES <= len(drawn.nodes) <= MAX_FACES + MAX_FACTIONS
    assert "281 more people are not drawn" in either.gm.reads("web")
    assert "Clerk 201" in groups(either.gm, around=key(people[200]))["Others"]
    assert f"?around={key(people[250])}" in either.gm.get("web", q="clerk 250").text


@pytest.mark.parametrize("kind", ["place", "faction", "item"])
def test_the_web_opens_around_a_page_that_has_no_relations(either, kind):
    assert groups(either.gm, around=key(page(either, "Lone", kind))) == {"Others": ["Lone"]}


def test_the_gm_is_told_who_meets_whom_tonight(table):
    varr = table.gmc("Varr")
    Character.objects.filter(pk=varr.pk).update(wants="The toll")
    table.pc("Ash", table.ana, hates=["Varr"], loves=[""])
    table.scene("The ford", varr)
    table.scene("The camp")
    seen = table.gm.reads("web", person=key(varr))
    assert "For tonight Wants: The toll Varr meets Ash in 1 of 2 coming scenes." in seen
    assert "Ash loves nobody yet" in seen
    assert "For tonight" not in table.ana.reads("web")


def test_view_as_shows_the_players_web(either):
    ash = either.pc("Ash", either.ana)
    relate(either, ash, "betrays", either.pc("Bree"), secret=True)
    address = f"/as/{either.ana.seat.pk}{either.gm.url('web')}"
    assert address in either.gm.get("web").text
    assert "betrays" not in either.gm.client.get(address).text


def test_what_a_known_love_is_worth_does_not_tell_of_a_secret_hate(table):
    table.pc("Bree")
    ash = table.pc("Ash", table.ana, loves=["Bree"], hates=["Bree"])
    tell(table.ana, ash, "love", "Bree")
    assert "to attack them" not in table.ana.reads("person", ash)
    assert "to attack them" in table.ben.reads("person", ash)


@pytest.mark.parametrize("others", [0, 12])
def test_a_factions_title_is_whole_in_a_wide_region_and_in_a_narrow_one(table, others):
    monks = page(table, "The Wakeful Brothers of Tor", "faction")
    relate(table, table.gmc("Anselm"), "member of", monks)
    for number in range(others):
        table.pc(f"Ash {number}")
    (*_, region) = table.gm.get("web").context["drawing"].regions
    assert " ".join(row.text for row in region.title) == "THE WAKEFUL BROTHERS OF TOR"

from functools import partial

import pytest
import yaml

from archives.vaults.content import Content
from archives.vaults.resolving import Resolver
from campaigns import actions as campaigns
from campaigns import games
from campaigns.models import Picture
from characters.models import Character
from loot.models import Loot
from maps.models import Pin
from notes import references
from notes.links import LinkIndex
from notes.models import Note
from notes.stored import Property
from people.models import Relation
from rules.loot import Money
from tests.archives.trips import check_round_trip, members
from tests.table import Person
from tests.vaults import vault
from tests.vaults.test_importing import counts, inn, moved, rewrite
from tests.vaults.vault import imported, note, tree


def exported(person):
    return person.get("export_notes").getvalue()


def change(row, **values):
    Note.objects.filter(pk=row.pk).update(**values)


def new_campaign(user, game="sixten"):
    return Person(campaigns.create_campaign(user, "Empty", game).campaign, user)


def world(person):
    """All of it, with names in place of ids."""
    campaign = person.campaign
    index = LinkIndex(person.seat)
    found = []
    for each in Note.objects.filter(campaign=campaign, subject=None):
        follow = index.follower(each)
        leads = [follow(it.target) for it in references.references(each.text)]
        content = Content.of(each).but(text="", parent_id=None, cover_id=None, map_id=None)
        pins = Pin.objects.filter(map=each).values_list(
            "x", "y", "note__title", "secret", "is_party"
        )
        relations = Relation.objects.filter(from_note=each).values_list(
            "label", "to_note__title", "secret"
        )
        loot = Loot.objects.filter(place=each).values_list(
            "name", "text", "goods", "amount", "picture__name"
        )
        pictures = [it and it.name for it in (each.cover, each.map)]
        names = [
            it and (it.name, index.targets_of(it.kind).parents.get(it.id) is None) for it in leads
        ]
        found.append(
            repr(
                (
                    content,
                    each.folded_secrets.count("sinking"),
                    names,
                    pictures,
                    *map(list, (pins, relations, loot)),
                )
            )
        )
    return tree(campaign), sorted(found)


@pytest.fixture
def fen(table):
    imported(table.gm)
    town, odo = note("Reedham"), note("Odo Marsh")
    odd = (Property("status", "é\u2028\x85 #1"), Property("title", ("a", "b: c"), known=True))
    change(town, icon="house", backdrop="marsh", dated=-90, properties=odd)
    change(odo, emblem="umber-pale-shoe")
    change(odo, title='Odo: "the [old] #1"', properties=(Property("age", "007", known=True),))
    change(note("Raise the bell"), status="failed")
    change(note("Empty"), title="Places", page_kind="place")
    change(note("Fen weather"), parent=town)
    Pin.objects.create(map=town, x=10, y=20, note=inn(), secret=True)
    Pin.objects.create(map=town, x=5, y=6, is_party=True)
    Relation.objects.create(campaign=table.campaign, from_note=odo, to_note=town, label="reeve of")
    Loot.objects.create(
        campaign=table.campaign,
        place=town,
        name="Hoard",
        text="Wet",
        goods=Money(),
        amount="2d6",
        picture=town.cover,
    )
    return table


def test_an_export_is_a_vault_whose_links_resolve(fen):
    files = members(exported(fen.gm))
    assert {"Places/Reedham.md", "Places/Reedham/The Inn.md", "Pictures/reeds.png"} <= set(files)
    resolver = Resolver(files)
    dead = set()
    for path in (each for each in files if each.endswith(".md")):
        _, head, text = files[path].decode().split("---\n", 2)
        assert yaml.safe_load(head)["title"]
        names = (each.target.partition("#")[0] for each in references.references(text))
        dead |= {name for name in names if resolver.surely(name, path) is None}
    assert dead == {"The Drowned King"}
    assert b"[[Places/Reedham/The Inn|The Inn]]" in files["Places/Reedham.md"]


def test_it_imports_to_the_same_world(fen):
    other = new_campaign(fen.gm.seat.user)
    record = imported(other, exported(fen.gm))
    assert world(other) == world(fen.gm)
    assert record.report.remarks == record.report.unread == ()
    assert counts(imported(other, exported(fen.gm))) == (0, 0, 11)
    vault.post(other, "take_back_vault", record)
    for model in (Note, Relation, Loot):
        assert not model.everything.filter(campaign=other.campaign).exists()


def test_it_imports_into_its_own_campaign_as_nothing_changed(fen):
    varr = fen.gmc("Varr")
    fen.gm.saves("edit_gm_notes", varr, notes="Vain. [[Reedham]]")
    fen.note("Diary", "Mine", by=fen.ana, audience="everyone")
    before = list(Note.objects.values()), Picture.objects.count(), Pin.objects.count()
    for _ in range(2):
        record = imported(fen.gm, exported(fen.gm))
        assert (counts(record), record.report.left_alone) == ((0, 0, 13), ())
    assert (list(Note.objects.values()), Picture.objects.count(), Pin.objects.count()) == before


@pytest.mark.parametrize("game", games.installed)
def test_the_samples_make_both_trips(table, game):
    user = table.gm.seat.user
    gm = Person(games.installed[game].sample.add(user), user)
    data = exported(gm)
    report = imported(gm, data).report
    assert (report.made, report.updated, report.pictures, report.left_alone) == (0, 0, 0, ())
    other = new_campaign(user, game)
    assert not imported(other, data).report.unread
    assert tree(gm.campaign).items() <= tree(other.campaign).items()


def test_edits_on_each_side_of_an_export_are_told_apart(fen):
    files = members(exported(fen.gm))
    files["Notes/Start.md"] = files.pop("Notes/Welcome.md") + b"Edited there."
    files["Notes/Start copy.md"] = files["Notes/Start.md"]
    rewrite(fen, inn(), "Edited here.")
    change(note("Reedham"), page_kind="faction")
    assert counts(imported(fen.gm, files, name="Export")) == (1, 1, 10)
    assert note("Start").text.endswith("Edited there.")
    assert (inn().text, note("Reedham").page_kind) == ("Edited here.", "faction")


def test_a_players_export_holds_only_what_the_pages_show(table):
    text = (
        "[[HIDDEN lair/Cell]] [[HIDDEN lair|a door]] [x](HIDDEN%20lair.md) ![[HIDDEN lair]] "
        "![[HIDDEN face.png]] ![[HIDDEN lost.png]] <!-- HIDDEN --> %%![[HIDDEN two.png]]%%\n\n"
        "> [!secret]\n> HIDDEN\n"
    )
    head = "---\naliases: HIDDEN\nowner: HIDDEN\nsubtitle: Damp %%HIDDEN%%\n"
    head += "map: HIDDEN face.png\n---\n"
    files = {
        "HIDDEN lair.md": "HIDDEN",
        "HIDDEN lair/Cell.md": head + text,
        "HIDDEN face.png": vault.picture("red"),
        "HIDDEN two.png": vault.picture("blue"),
    }
    imported(table.gm, files)
    cell = note("Cell")
    change(cell, properties=(*cell.properties, Property("size", "Small %%HIDDEN%%", known=True)))
    Pin.objects.create(map=cell, x=1, y=1, label="HIDDEN", secret=True)
    Relation.objects.create(
        campaign=table.campaign, from_note=cell, to_note=cell.parent, label="HIDDEN"
    )
    table.gm.does("share_note", cell, audience="everyone")
    theirs = members(exported(table.ana))
    shown = f"picture-{cell.map_id}.jpg"
    assert set(theirs) == {"Notes/Cell.md", f"Pictures/{shown}"}
    page = theirs["Notes/Cell.md"].decode()
    assert "HIDDEN" not in page
    assert "countup" not in page
    assert f"[[Cell]] a door x  ![[{shown}]]" in page
    assert "size: " in page


def test_a_shared_notes_link_by_an_alias_stays_as_it_was_typed(table):
    change(table.note("Marl", audience="everyone"), aliases=("The Butcher",))
    table.note("Rumours", "Who is [[The Butcher]]?", audience="everyone")
    table.note("Answers", "Here is [[The Butcher]].")
    texts = b"".join(members(exported(table.gm)).values()).decode()
    assert "Who is [[The Butcher]]?" in texts
    assert "Here is [[Marl|The Butcher]]." in texts


@pytest.mark.parametrize(
    "link",
    [
        "![](Cell.md)",
        "![300](Cell.md#Door)",
        "[](Cell.md)",
        "[a\ndoor](Cell.md)",
        "[a [red] door](Cell.md)",
        '[a door][d]\n\n[d]: Cell.md "Red"',
        "![[Cell]]",
        "![[Cell|300]]",
        "[[Cell#Door]]",
    ],
)
@pytest.mark.parametrize("title", ["HIDDEN cell", "Cell"])
def test_a_respelt_link_tells_players_no_new_name_and_no_folder(table, link, title):
    files = {"HIDDEN lair/Cell.md": "# Door", "Keep/Cell.md": "", "HIDDEN lair/Tale.md": link}
    imported(table.gm, files)
    change(note("Cell", parent__title="HIDDEN lair"), title=title)
    table.gm.does("share_note", note("Tale"), audience="everyone")
    before = LinkIndex(table.ana.seat).html(note("Tale"))
    assert b"Cell.md" not in members(exported(table.ana))["Notes/Tale.md"]

    files = members(exported(table.gm))
    files["Notes/HIDDEN lair/Tale.md"] += b"\n"
    assert imported(table.gm, files).report.updated == 1
    assert "HIDDEN" in note("Tale").text
    assert LinkIndex(table.ana.seat).html(note("Tale")) == before
    assert "HIDDEN" not in repr(members(exported(table.ana))) + table.ana.reads("notes")


def lines(campaign):
    """Each relation, with the sort of row and the name at each end."""
    found = set()
    for each in Relation.objects.filter(campaign=campaign):
        ends = (each.from_character or each.from_note, each.to_character or each.to_note)
        found.add((*(f"{type(it).__name__} {it}" for it in ends), each.label, each.secret))
    return found


@pytest.fixture
def kin(table):
    varr, tansy, pim = (table.gmc(name) for name in ("Varr", "Tansy", "Pim"))
    table.gm.saves("edit_gm_notes", varr, notes="Vain.")
    inn = table.note("Inn")
    relate = partial(Relation.objects.create, campaign=table.campaign, secret=False)
    relate(from_character=varr, to_character=tansy, label="owes", secret=True)
    relate(from_character=tansy, to_character=pim, label="aunt of")
    relate(from_character=pim, to_note=inn, label="sweeps")
    Pin.objects.create(map=inn, x=1, y=1, character=tansy)
    return table


def test_relations_between_characters_come_back_between_their_pages(kin):
    other = new_campaign(kin.gm.seat.user, "step")
    record = imported(other, exported(kin.gm))
    assert record.report.remarks == ()
    assert tree(other.campaign) == dict.fromkeys(("Varr", "Tansy", "Pim"), "person") | {
        "Inn": "note"
    }
    assert lines(other.campaign) == {
        ("Note Varr", "Note Tansy", "owes", True),
        ("Note Tansy", "Note Pim", "aunt of", False),
        ("Note Pim", "Note Inn", "sweeps", False),
    }
    assert Pin.objects.get(map__campaign=other.campaign).note.title == "Tansy"
    assert counts(imported(other, exported(kin.gm))) == (0, 0, 4)
    vault.post(other, "take_back_vault", record)
    assert lines(other.campaign) == set()


def test_relations_find_the_characters_that_are_there_and_come_as_secrets(kin):
    other = new_campaign(kin.gm.seat.user)
    for each in Character.objects.filter(name__in=("Tansy", "Pim")):
        Character.objects.create(
            campaign=other.campaign, name=each.name, sheet=each.sheet, is_gmc=True
        )
    imported(other, exported(kin.gm))
    assert set(tree(other.campaign)) == {"Varr", "Tansy", "Inn"}
    assert lines(other.campaign) == {
        ("Note Varr", "Character Tansy", "owes", True),
        ("Character Tansy", "Character Pim", "aunt of", True),
        ("Character Pim", "Note Inn", "sweeps", False),
    }


def test_a_characters_empty_file_adds_nothing_at_home_until_it_is_written_in(kin):
    before = lines(kin.campaign)
    files = members(exported(kin.gm))
    record = imported(kin.gm, files)
    assert (counts(record), record.report.left_alone) == ((0, 0, 2), ())
    files["Characters/Tansy.md"] += b"She brews."
    assert counts(imported(kin.gm, files)) == (1, 0, 2)
    assert (note("Tansy").text, lines(kin.campaign)) == ("She brews.", before)
    assert members(exported(kin.ana)) == {}


def test_the_first_vault_undoes_no_edit_after_an_export_has_come_back(table):
    imported(table.gm)
    rewrite(table, inn(), "Edited here.")
    assert counts(imported(table.gm, exported(table.gm), name="Export")) == (0, 0, 11)
    assert counts(imported(table.gm, name="Renamed")) == (0, 0, 11)
    assert inn().text == "Edited here."


def test_a_campaign_from_an_archive_still_knows_which_side_has_changed(table):
    imported(table.gm)
    change(inn(), parent=None)
    change(note("Reedham"), cover=None)
    gm = Person(check_round_trip(table), table.gm.seat.user)
    record = imported(gm, moved(vault.FILES, "Uplands/The Inn", "Reedham/Dry Inn"))
    assert (record.report.made, record.report.updated, record.report.left_alone) == (0, 1, ())
    assert {"The Inn", "Reedham/Dry Inn"} <= tree(gm.campaign).keys()
    assert note("Reedham", campaign=gm.campaign).cover is None


@pytest.mark.parametrize("secret", ["> [!secret]\n> x", "%%\nx\n%%"])
def test_a_players_export_has_no_gap_where_a_secret_stood(table, secret):
    imported(table.gm, {"a.md": f"{secret}\n\nA\n\n{secret}\n\nB\n\n{secret}\n"})
    table.gm.does("share_note", note("a"), audience="everyone")
    assert members(exported(table.ana)) == {"Notes/a.md": b'---\ntitle: "a"\n---\nA\n\nB\n'}

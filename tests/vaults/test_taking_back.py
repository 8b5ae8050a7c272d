from archives.models import VaultFile
from campaigns.models import Picture
from loot.models import Holding, Loot
from loot.ties import Tie
from maps.models import Pin
from notes.models import Link, Note
from rules.loot import Money
from tests.vaults import vault
from tests.vaults.test_importing import INN, TREE, WORDS, counts, inn, rewrite, ties
from tests.vaults.vault import imported, note, tree


def take_back(table, record):
    assert vault.post(table.gm, "take_back_vault", record).url == record.get_absolute_url()
    record.refresh_from_db()
    return {each.path: each.words for each in record.report.stayed}


def test_what_it_made_goes_and_can_come_again(table):
    own = table.note("Mine", "[[Reedham]]")
    record = imported(table.gm)
    assert "11 notes will be erased" in table.gm.reads("take_back_vault", record)
    assert take_back(table, record) == take_back(table, record) == {}
    assert list(Note.everything.all()) == [own]
    assert (Picture.objects.count(), VaultFile.objects.count(), Link.objects.count()) == (0, 0, 1)
    assert "was taken back" in table.gm.reads("vault_report", record)
    assert counts(imported(table.gm)) == (11, 0, 0)


def test_what_it_replaced_returns_and_then_the_first_can_go_too(table):
    first = imported(table.gm, WORDS)
    before = ties(note("Reedham"))
    newer = WORDS | {INN: "Burnt down.", "Places/Reedham/Reedham.md": "Gone.", "New.md": "New."}
    assert take_back(table, imported(table.gm, newer)) == {}
    assert (tree(table.campaign), inn().text, ties(note("Reedham"))) == (TREE, WORDS[INN], before)
    assert note("Reedham").aliases == ("The Stilts",)
    again = imported(table.gm, newer)
    assert counts(again) == (1, 2, 9)
    assert take_back(table, again) == take_back(table, first) == {}
    assert not Note.everything.exists()


def test_what_was_done_since_stays_and_is_listed(table):
    record = imported(table.gm)
    rewrite(table, inn(), "Mine now.")
    table.gm.does("share_note", note("Welcome"), audience="everyone")
    Pin.objects.create(map=note("Reedham"), note=note("Odo Marsh"), x=1, y=1)
    Note.objects.filter(pk=table.note("Shed").pk).update(parent=note("Uplands"))
    assert "5 will stay" in table.gm.reads("take_back_vault", record)
    assert set(take_back(table, record)) == {
        "The Inn",
        "Welcome",
        "Reedham",
        "Odo Marsh",
        "Uplands",
    }
    assert len(tree(table.campaign)) == 6
    assert (inn().text, note("Reedham").map.name, Pin.objects.count()) == (
        "Mine now.",
        "reedham-map.png",
        1,
    )
    assert counts(imported(table.gm)) == (6, 0, 5)


def test_an_edit_after_an_update_is_kept(table):
    imported(table.gm, WORDS)
    record = imported(table.gm, WORDS | {INN: "---\ntags: ruin\n---\nBurnt down."})
    rewrite(table, inn(), "Rebuilt.")
    assert take_back(table, record) == {"The Inn": "It keeps what has been changed since: text."}
    assert (inn().text, inn().tags) == ("Rebuilt.", [])


def test_taking_back_tells_no_secret(table):
    imported(table.gm, {"a.md": "The miller did it."})
    record = imported(table.gm, {"a.md": "%%The miller did it.%%"})
    table.gm.does("share_note", note("a"), audience="everyone")
    assert "would tell them a secret" in take_back(table, record)["a"]
    assert note("a").text == "%%The miller did it.%%"


def test_a_picture_in_the_text_of_some_loot_stays(table):
    record = imported(table.gm)
    Loot.objects.create(
        campaign=table.campaign,
        place=table.note("Shed"),
        goods=Money(),
        text="![[reeds.png]]",
        ties=(Tie("reeds.png", picture=note("Reedham").cover_id),),
    )
    take_back(table, record)
    assert [each.name for each in Picture.objects.all()] == ["reeds.png"]


def test_an_item_that_the_party_holds_keeps_its_secret_both_ways(table):
    told, kept = {"Items/Ring.md": "It is cursed."}, {"Items/Ring.md": "%%It is cursed.%%"}
    imported(table.gm, told)
    record = imported(table.gm, kept)
    loot = Loot.objects.create(campaign=table.campaign, note=note("Ring"), goods=Money())
    Holding.objects.create(campaign=table.campaign, loot=loot, goods=Money(), number=1)
    [waiting] = imported(table.gm, told).report.left_alone
    assert "would tell them a secret" in waiting.words
    assert "would tell them a secret" in take_back(table, record)["Ring"]
    assert note("Ring").text == "%%It is cursed.%%"

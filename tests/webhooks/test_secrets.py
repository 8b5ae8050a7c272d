"""Nothing goes that the shared screen could not show, and the address goes nowhere."""

import logging
import re

import pytest

from campaigns.models import LogEntry
from notes.models import Audience, Milestone, Note
from tests.archives.trips import exported, members
from tests.loot.cast import is_step
from tests.schedule.dates import set_date
from tests.secrecy.planted import STEM, whole_world, words_in
from tests.webhooks.hooks import add, roll, roll_to_notice
from tests.webhooks.stand_in import TOKEN, Reply
from webhooks.models import Subject


def both(table, hooks):
    hooks.to_discord(table)
    hooks.to_other(table)


def by_kind(requests):
    """All that went to Discord, and all that went as JSON."""
    discord = b"".join(it.body for it in requests if it.path.startswith("/api/"))
    return discord, b"".join(it.body for it in requests if it.path.startswith("/in/"))


@pytest.mark.only("sqlite")  # for its time
def test_no_planted_word_goes(either, hooks):
    gm = either.gm
    both(either, hooks)
    world = whole_world(either)
    gm.does("note_or_whisper", mode="whisper", to=[either.ana.seat.pk], text=f"{STEM}whisper")
    either.ana.does("whisper_to_gm", text=f"{STEM}question")
    gm.does("rename_session", world.now.session, title=f"{STEM}session")
    roll(either)
    gm.does("end_session", world.now.session, xp=0)
    recap = Note.objects.latest("pk")
    gm.does("share_note", recap, audience="everyone")
    set_date(gm, teaser="The tide turns")

    requests = hooks.send()

    for sent in by_kind(requests):
        assert words_in(sent) == set()
        for public in (b"Salt.", b"High at noon", b"Go down", b"Mist", b"Recap of", b"tide turns"):
            assert public in sent
    assert {it.fields.get("type") for it in requests} == {None, *Subject.values} - {"round"}
    assert len(words_in(gm.get("note", world.town).content)) > 5


def test_a_note_for_chosen_players_does_not_go(table, hooks):
    both(table, hooks)
    dream = table.note(f"{STEM}title", f"{STEM}text")
    readers = [table.ana.seat.pk, table.ben.seat.pk]
    table.gm.does("share_note", dream, audience="chosen", readers=readers)
    narrowed = table.note(f"{STEM}narrowed", audience="everyone")
    hooks.hold()
    table.gm.does("share_note", narrowed, audience="chosen", readers=readers)

    assert Milestone.objects.filter(note=narrowed, note__audience=Audience.CHOSEN).exists()
    assert hooks.send() == []


def test_a_secret_roll_does_not_go(either, hooks):
    ash, bree = either.pc("Ash", either.ana), either.pc("Bree", either.ben)
    either.scene("The ford", start=True)
    both(either, hooks)
    roll_to_notice(either, either.ana, ash, secret="on")
    roll_to_notice(either, either.ben, bree)

    for sent in by_kind(hooks.send()):
        assert b"Bree" in sent
        assert b"Ash" not in sent


def fight_in_the_dark(table):
    """One foe is hidden, and one is in disguise. Both strike Ash, who strikes the second."""
    gm = table.gm
    spec = {"weapons": "Sword"} if is_step(table) else {"action": 2, "battle": 2, "hp": 20}
    ash = table.pc("Ash", table.ana, **spec)
    lurker, duke = table.gmc(f"{STEM}lurker"), table.gmc(f"{STEM}duke")
    scene = table.scene("The alley")
    gm.does("add_to_cast", scene, character=lurker, hidden="on")
    gm.does("add_to_cast", scene, character=duke, alias="Stranger")
    if is_step(table):
        gm.does("start_scene", scene)
        table.dice.will_show(7, 5, 2)
        gm.does("start_encounter", scene, grouping="each", guard="never", announced="on")
        table.dice.will_show(6, 7, 4, 2)
        table.acts(gm, ash, "attack", target=duke, last="on")
        table.dice.will_show(6, 3, 5)
        table.acts(gm, lurker, "attack", target=ash)
        table.acts(gm, lurker, "other", text=f"{STEM}cackle", last="on")
        table.acts(gm, duke, "other", text="Begs", last="on")
        gm.does("end_encounter", table.clash.encounter)
    else:
        gm.does("pin", table.appearance(scene, lurker), profile="the_smooth")
        gm.does("pin", table.appearance(scene, duke), profile="the_screwup")
        gm.does("start_scene", scene)
        gm.does("start_encounter", scene)
        table.play(table.ana, ash, "1 2 / 2 9", "1/2 2/9")
        table.resolve()
        gm.does("end_encounter", table.round.encounter)


def test_a_fight_gives_away_no_hidden_foe_no_disguise_and_no_health(either, hooks):
    both(either, hooks)
    fight_in_the_dark(either)

    requests = hooks.send()

    for sent in by_kind(requests):
        assert words_in(sent) == set()
        assert b"Someone unseen hits Ash" in sent
        assert b"Ash hits Stranger" in sent
        assert not re.search(rb"HP|Wound|Toughness|3/4", sent)
    for_the_gm = " ".join(either.log())
    assert {"lurker", "duke"} <= words_in(for_the_gm.encode())
    assert re.search("10 → 9 HP|takes 3 Wounds", for_the_gm)


def test_a_quick_note_goes_only_in_a_recap_that_the_gm_has_shared(table, hooks):
    both(table, hooks)
    scene = table.scene("The ford", start=True)
    table.gm.does("note_or_whisper", mode="note", text=f"{STEM}quicknote")
    table.gm.does("end_session", scene.session, xp=0)
    assert hooks.send() == []

    recap = Note.objects.latest("pk")
    table.gm.does("share_note", recap, audience="everyone")
    assert words_in(table.ana.get("note", recap).content) == {"quicknote"}
    assert list(map(words_in, by_kind(hooks.send()))) == [{"quicknote"}] * 2


def test_the_address_is_on_no_page_and_in_no_log_or_archive(table, hooks, stand_in, caplog):
    caplog.set_level(logging.DEBUG)
    gm = table.gm
    stand_in.replies += [Reply(404, {"message": stand_in.discord}), Reply(None)]
    answers = [
        gm.post("add_webhook", address=address, subjects=["roll"])
        for address in (stand_in.discord, stand_in.other, stand_in.other, f"ftp://x/{TOKEN}")
    ]
    roll(table)
    assert len(hooks.send()) == 2

    answers += [gm.get(name) for name in ("webhooks", "campaign_home", "table", "log", "play")]
    kept = [
        *(each.content.decode() for each in answers),
        str(members(exported(table.campaign))),
        str(list(LogEntry.objects.values())),
        caplog.text,
    ]
    assert [each for each in kept if TOKEN in each] == []
    assert "The connection broke." in gm.reads("webhooks")


def test_an_address_with_no_path_keeps_its_first_name_off_the_page(table):
    add(table, "https://plugh.hooks.invalid/")

    page = table.gm.reads("webhooks")
    assert "…hooks.invalid" in page
    assert "plugh" not in page

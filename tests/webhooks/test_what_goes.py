"""Rolls, notes and recaps, as a reader in Discord gets them."""

import pytest

from notes.models import Note
from play.sixten.models import SkillRoll
from tests.step.table import StepTable
from tests.webhooks.hooks import roll, roll_to_notice
from tests.world.pages import page, shown
from webhooks.models import Delivery


def test_the_test_names_the_campaign(table, hooks):
    table.gm.does("test_webhook", hooks.to_discord(table, "roll"))

    assert hooks.chat() == ["**A test from Countup**\n> News of The test will appear here."]
    assert "Last delivered" in table.gm.reads("webhooks")


def test_plain_dice_go_once(table, hooks, dice):
    hooks.to_discord(table)
    dice.will_show(4, 3)
    roll(table, "2d6+1")

    assert hooks.chat() == [r"**Ana rolls 2d6+1: 4 + 3 + 1 = 8**"]
    table.note("Private")
    assert hooks.chat() == []


def test_a_task_goes_with_its_pool_and_then_its_result(table, hooks):
    ash = table.pc("Ash", table.ana)
    table.scene("The ford", start=True)
    hooks.to_discord(table)
    roll_to_notice(table, table.ana, ash, faces="4 / 7")
    table.ana.does("use_check", SkillRoll.objects.get())

    rolled, result = hooks.chat()
    assert (
        rolled
        == "**Ash rolls 4/7, with real dice: Notice**\n> 1d6/1d10: Observation 1, Intuition 1"
    )
    assert result.startswith("**Notice by Ash, with 4/7**\n> ")
    assert result.endswith("4 details.")


def test_a_step_roll_goes_with_its_dice(db, dice, hooks):
    table = StepTable(dice)
    ash = table.pc("Ash", table.ana)
    hooks.to_discord(table)
    roll_to_notice(table, table.ana, ash)

    assert hooks.chat() == ["**Ash: Notice. Enough for Average**\n> Notice 5 (d8: 5)\n> Step 3"]


def test_a_roll_that_is_undone_in_time_does_not_go(either, hooks):
    ash = either.pc("Ash", either.ana)
    either.scene("The ford", start=True)
    hooks.to_discord(either)
    roll_to_notice(either, either.ana, ash)
    hooks.hold()
    assert Delivery.objects.exists()
    either.gm.does("undo", either.last_entry)

    assert hooks.chat() == []
    assert not Delivery.objects.exists()


def test_a_shared_note_goes_with_a_link_if_there_is_a_public_address(table, hooks, settings):
    hooks.to_discord(table)
    shown(table, "Town", text="**Salt** and [[Well|water]].\n\n- [x] Ask")
    assert hooks.chat() == ["# Town\n**Salt** and water.\n\n- ☑ Ask"]

    note = shown(table, "Well", text="Deep.")
    settings.PUBLIC_URL = "https://table.invalid"
    assert hooks.chat() == [f"# Well\nDeep.\n<https://table.invalid{note.get_absolute_url()}>"]


def test_a_note_that_is_taken_back_in_time_does_not_go(table, hooks):
    hooks.to_other(table)
    unshared, deleted, twice = (shown(table, title) for title in ("Unshared", "Deleted", "Twice"))
    hooks.hold()
    table.gm.does("share_note", unshared, audience="gm")
    table.gm.does("delete_note", deleted)
    for audience in ("gm", "everyone"):
        table.gm.does("share_note", twice, audience=audience)

    assert hooks.titles() == ["Twice"]


def test_many_notes_shared_at_once_go_as_one_list(table, hooks):
    hooks.to_discord(table)
    coast = page(table, "Coast")
    for title in ("Well", "Inn", "Mill"):
        page(table, title, parent=coast)
    seen = table.gm.get("branch_readers", coast, audience="everyone").context["seen"]
    table.gm.does("share_branch", coast, audience="everyone", seen=seen)

    assert hooks.chat() == ["# Newly shared in The test\n- Coast\n- Inn\n- Mill\n- Well"]


@pytest.mark.parametrize(
    ("subject", "titles"), [("recap", ["Recap of game session 1"]), ("note", ["Town"])]
)
def test_a_recap_goes_once_it_is_shared_and_is_no_note(table, hooks, subject, titles):
    hooks.to_other(table, subject)
    scene = table.scene("The ford", start=True)
    table.gm.does("end_session", scene.session, xp=0)
    assert hooks.titles() == []

    table.gm.does("share_note", Note.objects.latest("pk"), audience="everyone")
    shown(table, "Town")
    roll(table)
    assert hooks.titles() == titles


def test_nothing_goes_from_before_it_was_added(table, hooks):
    roll(table)
    shown(table, "Old")
    hooks.to_other(table)
    shown(table, "New")

    assert hooks.titles() == ["New"]


def test_nothing_goes_from_before_its_subject_was_chosen(table, hooks, dice):
    webhook = hooks.to_other(table, "note")
    dice.will_show(1, 2)
    roll(table)
    assert hooks.titles() == []
    table.gm.does("choose_for_webhook", webhook, subject="roll", on="on")
    roll(table)

    assert hooks.titles() == ["Ana rolls 1d6: 2"]


def test_what_is_turned_off_no_longer_waits(table, hooks):
    webhook = hooks.to_other(table)
    roll(table)
    shown(table, "Town")
    hooks.hold()
    table.gm.does("choose_for_webhook", webhook, subject="roll")

    assert hooks.titles() == ["Town"]


def test_a_removed_webhook_gets_nothing_more(table, hooks):
    webhook = hooks.to_other(table)
    roll(table)
    hooks.hold()
    table.gm.does("remove_webhook", webhook)

    assert hooks.send() == []

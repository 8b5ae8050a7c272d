"""Discord's ways: its Markdown, mentions, lengths and answers."""

import json
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from notes.for_chat import length_of
from tests.webhooks.hooks import add, roll
from tests.webhooks.stand_in import Reply
from tests.world.pages import shown
from webhooks import discord
from webhooks.messages import Message
from webhooks.models import Delivery

MENTIONS = "@everyone @here <@1> <@!1> <@&1> <#1> </ban:1>"


def contents(message):
    return [json.loads(body)["content"] for body in discord.bodies(message)]


def test_no_mention_pings_or_is_drawn(table, hooks):
    hooks.to_discord(table)
    shown(table, "@everyone <@1>", text=f"{MENTIONS}\n\n`{MENTIONS}`")
    roll(table)

    note, dice = (each.fields for each in hooks.send())

    assert note["allowed_mentions"] == dice["allowed_mentions"] == {"parse": []}
    assert note["content"].count("everyone") == 3
    assert not re.search(r"@everyone|@here|<@[!&]?\d|<#\d|</ban", note["content"])


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("**A** _b_ ~~c~~ `d` ||e||", r"\*\*A\*\* \_b\_ \~\~c\~\~ \`d\` \|\|e\|\|"),
        ("[A](https://a.invalid) <t:1>", r"\[A\](https://a.invalid) \<t:1\>"),
        ("# A\n> b", r"\# A \> b"),
        ("- A\\", "\\- A\\\\"),
        ("-# A", r"-\# A"),
        ("1. A", r"1\. A"),
    ],
)
def test_markdown_in_a_name_stays_text(name, written):
    assert contents(Message("roll", name, [name])) == [f"**{written}**\n> {written}"]


@pytest.mark.parametrize("text", ["🎲" * 2500, "dice 🎲 " * 700, "@everyone " * 500])
def test_a_long_text_is_cut_to_discords_length_and_loses_nothing(text):
    parts = contents(Message("note", "A", markdown=text, url="https://table.invalid/"))

    assert max(map(length_of, parts)) <= 2000
    whole = re.sub(r"[\s\u200b]", "", "".join(parts))
    assert whole == f"#A{text.replace(' ', '')}<https://table.invalid/>"


def test_a_very_long_text_says_where_the_rest_is():
    parts = contents(Message("note", "A", markdown="word " * 9000))

    assert len(parts) <= discord.MOST_PARTS + 1
    assert max(map(length_of, parts)) <= 2000
    assert parts[-1].endswith("*The rest is in Countup.*")


def test_a_failure_in_the_middle_of_a_long_note_repeats_no_earlier_part(table, hooks, stand_in):
    hooks.to_discord(table)
    shown(table, "Lore", text="\n\n".join(letter * 1500 for letter in "abc"))
    stand_in.replies += [Reply(200), Reply(502)]

    assert [each[-1] for each in hooks.chat()] == ["a", "b"]
    hooks.wait()
    assert [each[-1] for each in hooks.chat()] == ["b", "c"]


def test_a_long_note_that_is_edited_between_its_parts_loses_none(table, hooks, stand_in):
    hooks.to_discord(table)
    note = shown(table, "Lore", text="\n\n".join(letter * 1500 for letter in "abc"))
    stand_in.replies += [Reply(200), Reply(502)]
    assert [each[-1] for each in hooks.chat()] == ["a", "b"]
    table.gm.saves("edit_note", note, text="\n\n".join(letter * 1500 for letter in "bc"))
    hooks.wait()
    assert [each[-1] for each in hooks.chat()] == ["b", "c"]


def test_a_players_note_has_its_author_and_no_marks_that_discord_does_not_draw(table, hooks):
    hooks.to_discord(table)
    shown(table, "From the GM", text="#### No game\n\nToday.\n\n---\n\nSorry.", by=table.ana)
    assert hooks.chat() == ["# From the GM\n- By Ana\n### No game\n\nToday.\n\nSorry."]


def test_it_asks_for_confirmation_and_keeps_the_thread(table, hooks, stand_in):
    add(table, f"{stand_in.discord}?thread_id=7")
    roll(table)

    assert [each.path.partition("?")[2] for each in hooks.send()] == ["thread_id=7&wait=true"]


@pytest.mark.parametrize(
    ("reply", "is_repeated"),
    [
        (Reply(429, {"retry_after": 64.5}, {"Retry-After": 65}), True),
        (Reply(200, {}, {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset-After": 64.5}), False),
    ],
)
def test_it_waits_as_long_as_it_is_asked_to(table, hooks, stand_in, reply, is_repeated):
    webhook = hooks.to_discord(table)
    stand_in.replies.append(reply)
    roll(table, "1d4")
    roll(table, "1d6")
    before = timezone.now()
    [first] = hooks.chat()
    webhook.refresh_from_db()

    assert before <= webhook.held_until - timedelta(seconds=64.5) <= timezone.now()
    assert "waiting. It has asked Countup to slow down." in table.gm.reads("webhooks")
    table.gm.does("test_webhook", webhook)
    assert hooks.chat() == []
    hooks.wait()
    *again, second, _ = hooks.chat()
    assert (again, "1d6" in second) == ([first] if is_repeated else [], True)


def test_a_deleted_webhook_is_never_tried_again_by_itself(table, hooks, stand_in):
    webhook = hooks.to_discord(table)
    stand_in.replies.append(Reply(404, {"message": "Unknown Webhook", "code": 10015}))
    roll(table)
    roll(table)
    assert len(hooks.send()) == 1
    hooks.wait()
    roll(table)
    assert hooks.send() == []
    assert "has been deleted in Discord" in table.gm.reads("webhooks")
    assert "Messages are not reaching Discord." in table.gm.reads("campaign_home")

    table.gm.does("test_webhook", webhook)
    assert [each.partition("\n")[0] for each in hooks.chat()] == ["**A test from Countup**"]
    assert not Delivery.objects.exists()
    assert "deleted" not in table.gm.reads("webhooks")

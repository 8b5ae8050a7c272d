"""The GM's page. Nothing sends in these tests."""

from campaigns import actions as campaigns
from tests.table import Person
from tests.webhooks.hooks import add
from tests.world.pages import second_gm
from webhooks.models import Delivery, Webhook

ADDRESS = "https://hooks.invalid/in"


def test_bad_input_is_refused_with_its_reason(table):
    def refusal(address=ADDRESS, subjects=("roll",), **more):
        return table.gm.is_refused("add_webhook", address=address, subjects=subjects, **more)

    for address in ("hooks", "ftp://a.invalid", "https://", "https://[", "https://a.invalid:x"):
        assert "no web address" in refusal(address)
    for address in ("https://a.invalid:0", "https://a.invalid/b c", "https://a.invalid/b\nc"):
        assert "no web address" in refusal(address)
    assert refusal("") == "Paste its address."
    assert "Copy Webhook URL" in refusal("https://discord.com/channels/1/2")
    assert "1000" in refusal(ADDRESS + "a" * 1000).replace(",", "")
    assert "80" in refusal(name="a" * 81)
    assert "at least one" in refusal(subjects=[])
    assert "valid choice" in refusal(subjects=["secrets"])
    assert not Webhook.objects.exists()


def test_a_discord_address_is_known_by_itself_and_is_always_https(table):
    webhook = add(table, " <http://discord.com/api/webhooks/1/a> ")

    assert (webhook.address, webhook.is_discord) == ("https://discord.com/api/webhooks/1/a", True)
    assert "whsec_" not in table.gm.reads("webhooks")


def test_a_double_tap_acts_once(table):
    webhook = add(table, ADDRESS, "roll")
    assert "here already" in table.gm.is_refused("add_webhook", address=ADDRESS, subjects=["roll"])
    for _ in range(2):
        table.gm.does("test_webhook", webhook)
        table.gm.does("choose_for_webhook", webhook, subject="date", on="on")
    assert (Delivery.objects.count(), Webhook.objects.get().subjects) == (1, ["roll", "date"])

    table.gm.does("remove_webhook", webhook)
    assert table.gm.post("remove_webhook", webhook).status_code == 404


def test_the_choices_of_two_gms_both_stand(table):
    webhook = add(table, ADDRESS, "roll", "note")
    second_gm(table).does("choose_for_webhook", webhook, subject="roll")
    table.gm.does("choose_for_webhook", webhook, subject="date", on="on")

    assert Webhook.objects.get().subjects == ["note", "date"]


def test_a_campaign_has_at_most_five(table):
    for number in range(5):
        add(table, f"{ADDRESS}/{number}")

    assert "at most 5" in table.gm.is_refused("add_webhook", address=ADDRESS, subjects=["roll"])
    assert "Add the webhook" not in table.gm.reads("webhooks")


def test_only_the_campaigns_own_gms_get_in(table):
    webhook = add(table, ADDRESS, "roll")
    user = table.gm.seat.user
    elsewhere = Person(campaigns.create_campaign(user, "Another").campaign, user)

    for person in (table.ana, table.screen, table.stranger):
        assert person.get("webhooks").status_code in (403, 404)
        assert (
            person.post("add_webhook", address=f"{ADDRESS}2", subjects=["roll"]).status_code > 400
        )
    for person in (table.ana, table.screen, table.stranger, elsewhere):
        for route in ("choose_for_webhook", "test_webhook", "remove_webhook"):
            assert person.post(route, webhook, subject="roll").status_code in (403, 404)
    assert (Webhook.objects.get().subjects, Delivery.objects.count()) == (["roll"], 0)

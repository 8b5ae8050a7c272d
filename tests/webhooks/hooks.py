"""Webhooks that lead to the stand-in, and a sender that works only when it is told to."""

from django.utils import timezone

from tests.loot.cast import is_step
from webhooks.models import Subject, Webhook
from webhooks.sender import Sender


def add(table, address, *subjects, **more):
    table.gm.does("add_webhook", address=address, subjects=subjects or Subject.values, **more)
    return Webhook.objects.latest("pk")


def roll(table, dice="1d6"):
    table.ana.does("roll_text", dice=dice)


def roll_to_notice(table, person, pc, **more):
    if is_step(table):
        table.dice.will_show(5)
        person.does("roll_own", pc, trait="Notice", **more)
    else:
        person.does("roll_task", pc, "notice", **more)


class Hooks:
    def __init__(self, stand_in):
        self.stand_in = stand_in
        self.sender = Sender()

    def to_discord(self, table, *subjects):
        return add(table, self.stand_in.discord, *subjects)

    def to_other(self, table, *subjects):
        return add(table, self.stand_in.other, *subjects)

    def send(self):
        """Gives the requests that this brings about."""
        before = len(self.stand_in.requests)
        for pk in self.sender.due():
            self.sender.catch_up(pk)
        return self.stand_in.requests[before:]

    def chat(self):
        return [each.fields["content"] for each in self.send()]

    def titles(self):
        return [each.fields["data"]["title"] for each in self.send()]

    def wait(self):
        """Lets the time pass that they are held for."""
        Webhook.objects.update(held_until=timezone.now())

    def hold(self):
        """Collects, and sends nothing, as when the receiver is down."""
        Webhook.objects.update(held_until=timezone.now().replace(year=9000, day=1))
        assert self.send() == []
        self.wait()

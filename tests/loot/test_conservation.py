"""Whatever is given, split, passed, undone and redone, nothing is made twice and nothing lost."""

from collections import Counter
from random import Random

import pytest

from campaigns.history import undo
from characters.models import Character
from loot.actions import giving, passing
from loot.game import loot_of
from loot.models import Holding, Loot
from rules.errors import RuleError
from tests.loot.cast import held, is_step, money, prepare

SIXTEN = [
    {"name": "Fine rope", "dice": "+1d6", "scope": "Climb", "amount": "3", "text": "Silk."},
    {"name": "Sabre", "sort": "weapon", "quality": "good", "amount": "3"},
    {"name": "Helmet", "sort": "armor", "amount": "5"},
    {"sort": "missiles", "amount": "6"},
    {"sort": "herb", "herb": "strong_intoxicant", "amount": "4"},
    {"sort": "herb", "herb": "false_intoxicant", "passes": "on", "amount": "3"},
    {"sort": "meals", "amount": "4"},
]
STEP = [
    {"name": "Rope", "amount": "4", "text": "Silk."},
    {"name": "Sabre", "sort": "weapon", "weapon": "sword", "steps": "4", "amount": "3"},
    {"sort": "weapon", "weapon": "dagger", "amount": "2"},
    {"sort": "armor", "armor": "chain", "amount": "2"},
    {"sort": "armor", "armor": "leather", "amount": "2"},
    {"sort": "shield", "shield": "buckler", "amount": "3"},
]


def everything(table):
    """By what each really is, wherever it is."""
    campaign, total = table.campaign, Counter()
    game = loot_of(campaign)

    def count(goods, number):
        total[game.describe(campaign, goods).key] += number
        total["false"] += number if game.secret_of(goods) else 0

    for loot in Loot.objects.all():
        count(loot.goods, loot.left)
    for row in Holding.objects.filter(character=None):
        count(row.goods, row.number)
    for pc in Character.objects.all():
        for stack in game.carried(campaign, pc.sheet):
            count(*stack)
        total["false"] += getattr(pc.sheet, "mistaken", 0)
    return +total


@pytest.mark.parametrize("seed", [1, 2])
def test_everything_is_conserved(either, seed):
    random, gm = Random(seed), either.gm.seat
    pcs = [either.pc("Ash", either.ana), either.pc("Bree", either.ben), either.pc("Cy")]
    scene = either.scene("The ford", start=True)
    coins = prepare(either, scene, sort=money(either), amount="90")
    loot = [coins, *(prepare(either, scene, **it) for it in (STEP if is_step(either) else SIXTEN))]
    entries = either.campaign.entries.filter(pk__gt=either.last_entry.pk, undoable=True)
    start = everything(either)

    def give():
        giving.give(gm, random.choice(loot), random.choice([*pcs, None]), random.randint(1, 2))

    def split():
        giving.split(gm, coins, random.sample(pcs, random.randint(1, 3)), random.randint(1, 9))

    def move():
        giver, taker = random.sample([*pcs, None], 2)
        lot = random.choice(held(either, giver) or [None])
        passing.move(gm, giver, taker, lot.token if lot else "", random.choice([1, 2, None]))

    def take_back():
        if done := list(entries.filter(undone=None).order_by("-pk")[:4]):
            undo.undo(gm, random.choice([done[0], random.choice(done)]))

    def do_again():
        if undone := list(entries.exclude(undone=None).order_by("-undone")[:4]):
            undo.redo(gm, random.choice(undone))

    went_through = Counter()
    for _ in range(150):
        act = random.choice([give, give, split, move, move, move, take_back, take_back, do_again])
        try:
            act()
        except RuleError:
            pass
        else:
            went_through[act] += 1
        assert everything(either) == start, act.__name__
    assert len(went_through) == 5
    assert min(went_through.values()) >= 4


def test_a_redo_does_not_fill_a_row_that_an_undo_has_removed(either):
    loot = prepare(either, either.scene("The ford"), sort=money(either), amount="5")
    other = prepare(either, loot.scene, sort=money(either), amount="3")
    start, gifts = everything(either), []
    for each in (loot, other):
        giving.give(either.gm.seat, each, None)
        gifts.append(either.last_entry)
    for entry in reversed(gifts):
        either.gm.does("undo", entry)
    either.gm.is_refused("redo", gifts[1])
    assert everything(either) == start

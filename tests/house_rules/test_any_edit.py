"""Random edits of the house rules, in the middle of a fight that uses every one of them."""

import os
from contextlib import suppress
from functools import partial

import pytest
from django.db import transaction
from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from campaigns import randomness
from characters import actions as characters
from characters.models import Character
from encounters.sixten.models import Round, RoundSubmission
from encounters.sixten.round_store import RoundStore
from rules.errors import RuleError
from rules.sixten.conditions import Condition, ConditionKind, HouseCondition
from rules.sixten.dice import Pool, Set
from rules.sixten.fight.approaches import of_category
from rules.sixten.fight.outcomes import CollisionCost
from rules.sixten.gifts import GiftMoment, GiftPrice, HouseGift
from rules.sixten.herbs import HerbStock, HouseHerb, Terrain
from rules.sixten.house import copies
from rules.sixten.house.effect import EffectKind, HouseEffect
from rules.sixten.house.kinds import EntryKind, by_id
from rules.sixten.house.options import CollisionPrice, SlotGrowth
from rules.sixten.profiles import HouseProfile, Profile
from rules.sixten.sheet import Flaw
from rules.sixten.skills import Category, HouseCategory, Scope, Skill
from scenes.models import Appearance
from tests import house
from tests.abilities.cast import give
from tests.rules.fighters import sheet
from tests.rules.rollers import LoadedDice
from tests.table import Table
from tests.tally import Tally

FIGHTS = max(1, int(os.environ.get("COUNTUP_EVENINGS", 6)) // 2)

FALCONRY = HouseCategory(id="h_falconry", name="Falconry", skill=Skill.GRACE)
CHILLED = HouseCondition(
    id="h_chilled", name="Chilled", scopes=(Scope(skill=Skill.BATTLE),), dice=Pool(d6=-1)
)
CHILL = HouseEffect(EffectKind.CONDITION, condition=Condition(ConditionKind.CUSTOM, house=CHILLED))
FUSE = HouseProfile(id="h_fuse", name="The Slow Fuse", entries=(Set(1, 9), None, Set(2, 3)) * 5)
MOSS = HouseHerb(id="h_moss", name="Moss", terrain=Terrain.SWAMP, effects=(CHILL,), minutes=60)
BLADE = HouseGift(
    id="h_blade",
    name="Wyrd Blade",
    skill=Skill.BATTLE,
    dice=Pool(d10=1),
    effects=(CHILL.but(on_other=True),),
)
ENTRIES = (FALCONRY, CHILLED, FUSE, MOSS, BLADE)

EDITS = [
    (BLADE, {"dice": Pool(d6=-1)}),
    (BLADE, {"moment": GiftMoment.AFTER_SUCCESS, "dice": Pool()}),
    (BLADE, {"moment": GiftMoment.ANY_TIME, "dice": Pool()}),
    (BLADE, {"skill": Skill.REASON}),
    (BLADE, {"price": GiftPrice(xp=1, eq=1), "once_a_scene": True}),
    (BLADE, {"effects": (HouseEffect(EffectKind.POINTS, number=-1, die=6, on_other=True),)}),
    (CHILLED, {"dice": Pool(), "bans": True}),
    (CHILLED, {"dice": Pool(d10=-1), "scopes": (Scope(),)}),
    (FUSE, {"entries": Profile.THE_SCREWUP.entries}),
    (FALCONRY, {"skill": Skill.ATHLETICS}),
    (MOSS, {"effects": (HouseEffect(EffectKind.HALVE),), "faces": (1, 2)}),
]
OPTIONS = [
    *({"collision_price": each} for each in CollisionPrice),
    *({"slots": each} for each in SlotGrowth),
    *(
        {name: True}
        for name in ("collision_loses_sets", "strict_pulls", "dodge_stops_own_beat", "random_place")
    ),
    {"skill_cap": 5},
]

any_entry = st.sampled_from(ENTRIES)


class HouseFight(RuleBasedStateMachine):
    def __init__(self, tally):
        super().__init__()
        self.tally = tally
        self.savepoint = transaction.savepoint()
        randomness.dice = LoadedDice()
        self.table = table = Table()
        for entry in ENTRIES:
            house.add(table, entry)
        ash = sheet(action=2, battle=3, grace=2, hp=40, gifts=(BLADE,)).but(
            categories=(Category(Skill.GRACE, FALCONRY),), house_herbs=(HerbStock(MOSS, 9),), xp=3
        )
        self.ash = characters.create(table.ana.seat, "Ash", ash)
        troll = sheet(deed=2, hp=40).but(flaws=(Flaw(Skill.GRACE, FALCONRY),))
        self.troll = characters.create(table.gm.seat, "Troll", troll)
        give(table, self.troll, "Regenerates (round start): It heals. [+2 HP]")
        table.battle(Troll=FUSE.id)
        table.scene("Later", self.troll)
        self.entries_before = table.last_entry.pk

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    @property
    def store(self):
        return RoundStore(Round.current(self.table.campaign).get())

    def act(self, name, *rows, **data):
        before = self.table.last_entry
        status = self.table.gm.post(name, *rows, **data).status_code
        assert status in (200, 204, 409, 422)
        self.tally.count(name, went_through=self.table.last_entry != before)
        return status < 300

    def play(self):
        """What no edit may touch: the dice that were rolled or pulled, and the wounds."""
        store = self.store
        rolls = [each.rolled and each.rolled.roll for each in RoundSubmission.objects.all()]
        sets = [(act.owner, act.set) for act in store.fight.acts or ()]
        return rolls, sets, len(store.fight.beats), [each.sheet.hp for each in store.fight.cast]

    def held(self):
        return house.rulebook(self.table), [each.sheet for each in Character.objects.all()]

    def edit(self, name, change):
        """It leaves the fight as it was, and can be undone and redone. Then the fight goes on."""
        play, before, entry = self.play(), self.held(), self.table.last_entry
        with suppress(RuleError):
            change()
        self.tally.count(name, went_through=self.table.last_entry != entry)
        assert self.play() == play
        if self.table.last_entry != entry:
            entry, after = self.table.last_entry, self.held()
            self.table.gm.does("undo", entry)
            assert self.held()[0] == before[0]
            self.table.gm.does("redo", entry)
            assert self.held() == after
        self.go_on()

    def current(self, entry):
        return EntryKind.of(entry).with_id(house.rulebook(self.table).house, entry.id)

    @rule(edit=st.sampled_from(EDITS), option=st.sampled_from(OPTIONS))
    def change_an_entry_and_an_option(self, edit, option):
        entry, changes = edit
        changed = (self.current(entry) or entry).but(**changes)
        self.edit("change", partial(house.add, self.table, changed))
        self.edit("switch", partial(house.set_options, self.table, **option))

    @rule(renamed=any_entry, other=any_entry)
    def rename_one_and_remove_or_put_back_another(self, renamed, other):
        entry = self.current(renamed) or renamed
        self.edit("rename", partial(house.add, self.table, entry.but(name=f"{entry.name}!")))
        change = house.remove if self.current(other) else house.add
        self.edit(change.__name__, partial(change, self.table, other))

    @rule()
    def go_on(self):
        """The GM's main button always works."""
        store = self.store
        if not store.counting:
            assert self.act("play_defaults", store.round)
        elif beat := store.fight.next_beat:
            prices = {f"{act.id}-price": CollisionCost.DAMAGE for act in beat}
            assert self.act("count_on", store.round, beat=beat[0].set, **prices)
        else:
            assert self.act("next_round", store.round)

    @rule(use=st.sampled_from(["gift", "category", "herb"]), rolls=st.booleans())
    def use_an_entry_in_a_new_round(self, use, rolls):
        while self.store.counting:
            self.go_on()
        now = self.store.round
        if use == "herb":
            doses = self.table.sheet(self.ash).house_herbs
            self.act("take_herb", self.ash, herb=MOSS.id, left=doses[0].doses if doses else 0)
        elif use == "category":
            self.act("approach", now, self.ash, approach=of_category(FALCONRY).key)
        else:
            self.act("approach", now, self.ash, approach="battle")
            self.act("ready_gift", now, self.ash, gift=BLADE.id)
        if rolls:
            self.act("roll", now, self.ash)

    @rule(back=st.integers(0, 5), step=st.sampled_from(["undo", "undo", "redo"]))
    def reach_into_the_log(self, back, step):
        entries = self.table.campaign.entries.filter(undoable=True, pk__gt=self.entries_before)
        for entry in entries.order_by("-pk")[back : back + 1]:
            assert self.table.gm.post(step, entry).status_code in (200, 409, 422)

    @invariant()
    def every_copy_is_the_campaigns_own(self):
        originals = by_id(house.rulebook(self.table).house)
        state = (
            *Character.objects.values_list("sheet"),
            *Appearance.objects.values_list("plan"),
            *RoundSubmission.objects.values_list("rolled"),
            self.store.round.count,
        )
        assert [e for e in copies.held_in(state) if originals.get(e.id, e) != e] == []

    @invariant()
    def the_sheet_stays_whole(self):
        ash = self.table.sheet(self.ash)
        assert [gift.id for gift in ash.gifts] == [BLADE.id]
        assert [category.field.id for category in ash.categories] == [FALCONRY.id]

    @invariant()
    def every_screen_renders_and_none_at_the_table_names_the_profile(self):
        table = self.table
        assert "Ash" in table.gm.reads("play", **{"as": self.troll.pk})
        seen = [table.ana.reads("play"), table.ana.reads("character", self.ash)]
        assert "Slow Fuse" not in " ".join([*seen, table.screen.reads("screen"), *table.log(False)])


@pytest.mark.usefixtures("db", "dice")
@pytest.mark.slow
def test_no_edit_of_the_house_rules_upsets_a_fight():
    tally = Tally()
    limits = settings(
        max_examples=FIGHTS + 1, stateful_step_count=15, suppress_health_check=list(HealthCheck)
    )
    run_state_machine_as_test(seed(610)(partial(HouseFight, tally)), settings=limits)
    assert {"change", "rename", "remove", "switch", "count_on", "roll"} <= set(tally.done), tally
    assert tally.share_done >= 0.6, tally

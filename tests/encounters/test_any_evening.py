"""Random play through the pages' own actions, with comings, goings and undo."""

import os
from functools import partial

import pytest
from django.db import transaction
from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from campaigns import randomness
from characters.models import Character
from encounters.models import Encounter
from encounters.sixten.models import Consequence, Round
from encounters.sixten.round_store import RoundStore
from rules.sixten.consequences import MENUS
from rules.sixten.fight.outcomes import CollisionCost
from rules.sixten.fight.state import Conflict
from rules.sixten.fight.uses import Use
from rules.sixten.moods import Mood
from rules.sixten.scene import Side
from scenes.models import Appearance, Scene
from tests.rules.rollers import LoadedDice
from tests.table import Table
from tests.tally import Tally

USUAL_EVENINGS = 6
EVENINGS = int(os.environ.get("COUNTUP_EVENINGS", USUAL_EVENINGS))

CAN = "athletics:run athletics:swim athletics:throw grace:archery grace:ride education:medicine"
APPROACHES = "argue persuade archery throw_at first_aid run swim bolt notice hold battle"
CHANGES = [
    *(("take_exit", {"exit": exit}) for exit in ("yielded", "fled", "")),
    *(("set_footing", {"footing": footing}) for footing in ("water", "mount_2")),
    ("correct_stance", {"figure": "cancels", "value": 1}),
    ("turn_to", {}),
]

anyone = st.integers(0, 4)


class Evening(RuleBasedStateMachine):
    def __init__(self, tally):
        super().__init__()
        self.tally = tally
        self.savepoint, randomness.dice = transaction.savepoint(), LoadedDice()
        self.table = table = Table()
        self.cast = [
            table.pc("Ash", table.ana, action=2, battle=3, weapon="good", hates=["Brute"], can=CAN),
            table.pc(
                "Bree",
                table.ben,
                action=2,
                battle=2,
                hp=6,
                loves=["Ash"],
                love=4,
                memories=["It"],
                eq=3,
            ),
            table.gmc("Brute", deed=3, weapon="plain", sheathed=True, hates=["Bree"]),
            table.gmc("Cur", deed=2, hp=4, skep=3, eq=3),
            table.gmc("Late", deed=2, armor=1),
        ]
        self.scene = table.battle(Brute="the_smooth", Cur="the_chaos").encounter.scene
        self.next_scene = table.scene("Next", *self.cast[2:])

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    @property
    def battle(self):
        current = Round.current(self.table.campaign).first()
        return current and RoundStore(current)

    def state(self):
        """All that undo answers for."""
        battle = self.battle
        return (
            list(Character.objects.values_list("sheet", "draws", "met")),
            list(Scene.objects.values_list("pk", "status")),
            list(
                Appearance.objects.values_list("pk", "present", "plan", "visit", "hidden", "alias")
            ),
            list(Encounter.objects.values_list("pk", "ended", "paused")),
            list(Consequence.objects.values_list("pk", "settled")),
            battle and battle.round.count,
            battle
            and [(battle.hand(pk).stage, battle.hand(pk).rolled) for pk in battle.appearances],
        )

    def act(self, name, *rows, **data):
        """What goes through can be undone and redone exactly. What does not, did nothing."""
        gm, before, entry = self.table.gm, self.state(), self.table.last_entry
        status = gm.post(name, *rows, **data).status_code
        assert status in (200, 204, 409, 422)
        after = self.state()
        self.tally.count(name, went_through=self.table.last_entry != entry)
        if self.table.last_entry == entry:
            assert after == before
            return status < 300
        entry = self.table.last_entry
        gm.does("undo", entry)
        assert self.state() == before
        gm.does("redo", entry)
        assert self.state() == after
        return True

    @rule(
        to_the_end=st.booleans(),
        price=st.sampled_from([CollisionCost.DAMAGE, CollisionCost.LOSE_SET]),
    )
    def go_on(self, to_the_end, price):
        """The GM's main button always works: there is no dead end."""
        battle = self.battle
        if battle is None:
            self.act("start_encounter", self.scene)
        elif battle.round.encounter.paused:
            assert self.act("pause", battle.round.encounter)
        elif not battle.counting:
            assert self.act("play_defaults", battle.round)
        elif beat := battle.fight.next_beat:
            data = {"beat": beat[0].set, "to_the_end": to_the_end, f"{beat[0].id}-price": price}
            assert self.act("count_on", battle.round, **data)
        else:
            assert self.act("next_round", battle.round)

    @rule(steps=st.integers(2, 4))
    def play_on(self, steps):
        for _ in range(steps):
            self.go_on(to_the_end=True, price=CollisionCost.DAMAGE)

    @rule(who=anyone, foe=anyone, step=st.sampled_from(["aim", "roll", "lock", "unlock"]))
    def take_a_turn(self, who, foe, step):
        if battle := self.battle:
            self.act(step, battle.round, self.cast[who], target=self.cast[foe])

    @rule(place=anyone, use=st.sampled_from(Use), foe=anyone)
    def change_a_use(self, place, use, foe):
        if (battle := self.battle) and (pending := battle.fight.pending):
            act = pending[place % len(pending)]
            self.act("change_use", battle.round, act.owner, act.id, use=use, target=self.cast[foe])

    @rule(who=anyone)
    def come_or_go(self, who):
        here = Appearance.objects.filter(character=self.cast[who], present=True).first()
        if here:
            self.act("remove_from_cast", here)
        else:
            self.act("add_to_cast", self.scene, character=self.cast[who])

    @rule(who=anyone, on=st.booleans())
    def stand_by(self, who, on):
        if here := Appearance.objects.filter(character=self.cast[who], present=True).first():
            self.act("set_bystander", here, on=on)

    @rule(who=anyone, amount=st.sampled_from([-40, -1, 5]), mood=st.sampled_from(Mood))
    def override(self, who, amount, mood):
        self.act("adjust", self.cast[who], threshold="hp", amount=amount)
        self.act("force_mood", self.cast[who], mood=mood)

    @rule(who=anyone, approach=st.sampled_from(APPROACHES.split()))
    def declare(self, who, approach):
        if battle := self.battle:
            self.act("approach", battle.round, self.cast[who], approach=approach)

    @rule(who=anyone, foe=anyone, step=st.sampled_from(CHANGES))
    def change_things(self, who, foe, step):
        name, data = step
        if battle := self.battle:
            self.act(name, battle.round, self.cast[who], target=self.cast[foe], **data)

    @rule(conflict=st.sampled_from(Conflict), pause=st.booleans())
    def change_the_encounter(self, conflict, pause):
        if battle := self.battle:
            self.act("recast", battle.round, conflict=conflict, quarry="foes", lead=3, escape=9)
            self.act("play_defaults", battle.round)
            self.act("pause", battle.round.encounter, on=pause)

    @rule(who=anyone, side=st.sampled_from(Side), hidden=st.booleans())
    def turn_coat_or_hide(self, who, side, hidden):
        if here := Appearance.objects.filter(character=self.cast[who], present=True).first():
            self.act("take_side", here, side=side)
            self.act("mask", here, hidden=hidden, alias="Nobody")

    @rule(hidden=st.booleans())
    def send_in_extras(self, hidden):
        self.act("add_extras", self.scene, number=1, like="rabble", hidden=hidden)

    @rule(place=st.integers(0, 9))
    def settle_a_consequence(self, place):
        if due := Consequence.objects.filter(settled=None).first():
            menu = MENUS[due.threshold]
            self.act("settle_consequence", due, sentence=menu[place % len(menu)].key, story="So")

    @rule(back=st.integers(0, 8), step=st.sampled_from(["undo", "undo", "redo", "correct"]))
    def reach_into_the_log(self, back, step):
        entries = self.table.campaign.entries.filter(undoable=True).order_by("-pk")
        assert self.table.gm.post(step, entries[back]).status_code in (200, 409, 422)

    @invariant()
    def thresholds_stay_in_range_and_every_screen_renders(self):
        for character in Character.objects.all():
            assert all(0 <= t.now <= t.most for t in character.sheet.thresholds.values())
        table = self.table
        assert table.gm.get("play", **{"as": self.cast[2].pk}).status_code == 200
        assert table.ana.get("play").status_code == table.screen.get("screen").status_code == 200


def play_evenings(kind, steps):
    tally = Tally()
    limits = settings(
        max_examples=EVENINGS, stateful_step_count=steps, suppress_health_check=list(HealthCheck)
    )
    run_state_machine_as_test(seed(610)(partial(kind, tally)), settings=limits)
    if EVENINGS >= USUAL_EVENINGS:  # Hypothesis starts with the shortest and dullest
        assert tally.done.total() >= 15 * EVENINGS, tally
        assert tally.share_done >= 0.5, tally
        assert len(tally.done) >= 10, tally
        assert tally.done["count_on"] >= EVENINGS, tally


@pytest.mark.usefixtures("db", "dice")
@pytest.mark.slow
@pytest.mark.database
def test_random_play_stays_sound():
    play_evenings(Evening, steps=30)

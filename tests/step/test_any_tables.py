"""The house tables are edited, reset and undone at random, while a combat goes on."""

import os
from functools import partial

import pytest
from django.db import transaction
from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from campaigns import randomness
from campaigns.database.fields import to_json
from characters.models import Character
from characters.step.house_tables import stored_tables
from encounters.step import actions
from encounters.step.board import awaited
from play.step.models import StepRoll
from rules.step.combat import flow, order, turns
from rules.step.house_tables import LAYOUTS, rows_of
from rules.step.rows import by_key
from rules.step.tables import DEFAULTS
from tests.rules.rollers import LoadedDice
from tests.step.table import StepTable
from tests.tally import Tally

USUAL_EVENINGS = 6
EVENINGS = int(os.environ.get("COUNTUP_EVENINGS", USUAL_EVENINGS))

# The rows that the cast and the combat hold, each with a figure to change.
HELD = [
    ("weapons", "crossbow", "steps", 2),
    ("weapons", "sword", "style", "ranged"),
    ("weapons", "axe", "steps", 0),
    ("armor", "chain", "reflexes", 0),
    ("shields", "kite shield", "reflexes", -3),
    ("skills", "lore", "attribute", "reflexes"),
    ("modifiers", "half cover", "difficulty", 1),
]
held = st.sampled_from(HELD)


class TablesInFlux(RuleBasedStateMachine):
    def __init__(self, tally):
        super().__init__()
        self.tally = tally
        self.savepoint = transaction.savepoint()
        randomness.dice = LoadedDice()
        self.table = table = StepTable(randomness.dice)
        self.names = (f"Name {number}" for number in range(1000))
        tough = {"physique": 12, "skills": "Lore 2"}
        self.ash = table.pc("Ash", table.ana, weapons="Crossbow", armor="Chain", **tough)
        bree = table.pc("Bree", table.ben, weapons="Sword", shield="Kite shield", **tough)
        gob = table.gmc("Gob", weapons="Axe", **tough)
        table.combat(gob, reflexes=(5, 5, 5))
        table.gm.does("expose", table.clash, gob, modifiers="Half cover")
        table.gm.does("call_task", who=[self.ash.pk], kind="task", trait="Lore")
        table.acts(table.gm, gob, "aim", target=bree)
        table.acts(table.ana, self.ash, "attack", target=gob)
        self.sheets = self.holdings()
        self.edits = []

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    def holdings(self):
        """What each sheet holds, by id."""
        return [
            (
                {skill.key: skill.rating for skill in sheet.skills},
                [gear.key for gear in (*sheet.weapons, sheet.armor, sheet.shield) if gear],
            )
            for sheet in (each.sheet for each in Character.objects.all())
        ]

    def situation(self):
        """All of the combat that no change of the tables may upset."""
        fight = self.table.fight
        return [
            [each.id for each in order.acting_order(fight)],
            awaited(fight),
            [(due.purpose, due.key) for due in flow.needs(fight)],
            [fight.stance(each.id).aim for each in fight.fighters],
            [turns.to_load(fight, each) is None for each in fight.fighters],
            [[cover.key for cover in fight.cover(each.id)] for each in fight.fighters],
        ]

    def stored(self):
        table = self.table
        sheets = [each.sheet for each in Character.objects.all()]
        return to_json([stored_tables(table.campaign), table.clash.combat, sheets])

    def change(self, kind, post):
        """It upsets nothing, and its undo and redo are exact."""
        table = self.table
        situation, before, entry = self.situation(), self.stored(), table.last_entry
        assert post().status_code == 302
        self.tally.count(kind, went_through=table.last_entry != entry)
        assert self.situation() == situation
        if table.last_entry != entry:
            after, entry = self.stored(), table.last_entry
            table.gm.does("undo", entry)
            assert self.stored() == before
            table.gm.does("redo", entry)
            assert self.stored() == after
            self.edits.append(entry)

    def change_cell(self, kind, key, row_id, column, value):
        rows = rows_of(stored_tables(self.table.campaign), key)
        if row := by_key(rows, row_id):
            cell = {f"_{rows.index(row)}_{column}": value}
            self.change(kind, partial(self.table.changes, key, **cell))

    @rule(row=held)
    def edit(self, row):
        self.change_cell("edit", *row)

    @rule(row=held)
    def rename(self, row):
        self.change_cell("rename", *row[:2], "name", next(self.names))

    @rule(row=held)
    def remove(self, row):
        self.change_cell("remove", *row[:2], "DELETE", "on")

    @rule(pick=st.integers(0, 8))
    def reset(self, pick):
        tables = stored_tables(self.table.campaign)
        if changed := [key for key in LAYOUTS if getattr(tables, key) != getattr(DEFAULTS, key)]:
            key = changed[pick % len(changed)]
            self.change("reset", partial(self.table.gm.post, "house_table", key, reset="on"))

    @rule(back=st.integers(0, 2))
    def undo_an_earlier_change(self, back):
        if back < len(self.edits):
            situation = self.situation()
            response = self.table.gm.post("undo", self.edits.pop(-1 - back))
            assert response.status_code in (200, 409)
            self.tally.count("undo", went_through=response.status_code == 200)
            assert self.situation() == situation

    @rule(aims=st.booleans(), real_dice=st.booleans())
    def fight_on(self, aims, real_dice):
        """The obvious next thing is never refused."""
        table = self.table
        table.ana.does("choose_dice", on="on" if real_dice else "")
        for _ in range(2):
            self.next_thing(aims)
            self.tally.count("fight", went_through=True)

    def next_thing(self, aims):
        table = self.table
        for fallen in (each for each in table.fight.fighters if each.sheet.helpless):
            table.gm.does("set_wounds", fallen.id, level=0)
        fight = table.fight
        who = next(iter(awaited(fight)), None)
        if flow.choice(fight):
            table.gm.does(
                "defend", table.clash, who, seen=flow.choice(fight).serial, defence="none"
            )
        elif flow.needs(fight) or who is None:
            table.push("roll" if who else "round")
        else:
            fighter = fight[who]
            weapon = turns.in_hand(fight, fighter)
            target = order.targets(fight, fighter)[0]
            if turns.is_unloaded(fight, who, weapon):
                deed = "load"
            elif aims or not turns.attack_step(fight, fighter, target, weapon).dice:
                deed = "aim"
            else:
                deed = "attack"
            data = {"deed": deed, "target": target.id, "weapon": weapon.name, "last": "on"}
            table.gm.does("act", table.clash, who, seen=actions.moment(fight, who), **data)

    @invariant()
    def sheets_hold_what_they_held_under_the_names_of_today(self):
        assert self.holdings() == self.sheets
        tables = stored_tables(self.table.campaign)
        for sheet in (each.sheet for each in Character.objects.all()):
            assert len(sheet.every_skill(tables)) == len(DEFAULTS.skills)
            names = [each.name for each in sheet.equipped(tables).weapons]
            assert [each.name for each in sheet.weapons] == names

    @invariant()
    def the_waiting_roll_keeps_its_skill(self):
        roll = StepRoll.objects.get()
        sheet, tables = roll.character.step, stored_tables(self.table.campaign)
        step = roll.task.renamed(sheet, tables).step(sheet, tables)
        assert step.parts[1] == (sheet.skills[0].name, 2)

    @invariant()
    def every_screen_renders(self):
        table = self.table
        pages = [
            table.gm.get("play", **{"as": table.fight.fighters[-1].id}),
            table.ana.get("play"),
            table.ana.get("character", self.ash),
            table.screen.get("screen"),
        ]
        assert [page.status_code for page in pages] == [200] * 4


@pytest.mark.usefixtures("db", "dice")
@pytest.mark.slow
def test_no_change_of_the_tables_upsets_a_combat():
    tally = Tally()
    limits = settings(
        max_examples=EVENINGS, stateful_step_count=12, suppress_health_check=list(HealthCheck)
    )
    run_state_machine_as_test(seed(610)(partial(TablesInFlux, tally)), settings=limits)
    if EVENINGS >= USUAL_EVENINGS:  # Hypothesis starts with the shortest and dullest
        assert set(tally.done) == {"edit", "rename", "remove", "reset", "undo", "fight"}, tally
        assert tally.done.total() >= 6 * EVENINGS, tally

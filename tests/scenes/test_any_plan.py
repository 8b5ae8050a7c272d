"""Random changes to a plan, through the pages' own actions, never break a no-repeat rule unsaid."""

import os
import re
from itertools import combinations, pairwise

import pytest
from django.db import transaction
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from campaigns import randomness
from campaigns.history.events import event_of
from scenes.models import Appearance, GameSession, Scene
from tests import house
from tests.rules.house_entries import house_profiles
from tests.rules.rollers import LoadedDice
from tests.table import Table

any_one = st.integers(0, 11)
[TIDE] = house_profiles(1)
few_profiles = st.sampled_from(["the_hulk", "the_smooth", TIDE.id, ""])


def pick(rows, place):
    rows = list(rows)
    return rows[place % len(rows)]


class Plan(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.savepoint, randomness.dice = transaction.savepoint(), LoadedDice()
        self.table = table = Table()
        table.pc("Ash")
        house.add(table, TIDE)
        self.gmcs = [table.gmc(name) for name in "XYZ"]
        for title, profile in zip("ABCD", ["the_hulk", "the_smooth"] * 2, strict=True):
            scene = table.scene(title, *self.gmcs[:2])
            table.gm.does("pin", table.appearance(scene, self.gmcs[0]), profile=profile)
        table.gm.does("add_session")
        table.gm.does("deal_profiles")

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    def act(self, name, *rows, way_out=None, **data):
        """If there is no deal, takes one of the ways out that are offered, or leaves it."""
        response = self.table.gm.post(name, *rows, **data)
        assert response.status_code in (200, 204, 404, 409, 422)
        offered = re.findall(
            r'type="submit" name="remedy" value="([^"]+)"', response.content.decode()
        )
        if offered and way_out is not None:
            remedies = [*data.pop("remedy", []), pick(offered, way_out)]
            self.act(
                name, *rows, way_out=way_out if len(remedies) < 4 else None, remedy=remedies, **data
            )

    @rule(session=any_one)
    def add(self, session):
        self.act("add_scene", title="New", session=pick(GameSession.objects.all(), session))

    @rule(
        step=st.sampled_from(
            ["delete", "restore", "duplicate", "skip", "skip", "start", "start", "end"]
        ),
        scene=any_one,
        on=st.booleans(),
        way_out=st.none() | any_one,
    )
    def change_a_scene(self, step, scene, on, way_out):
        rows = (
            Scene.everything.exclude(deleted_at=None) if step == "restore" else Scene.objects.all()
        )
        if rows:
            going = [each.pk for each in self.gmcs] * on
            self.act(
                f"{step}_scene", pick(rows, scene), way_out=way_out, on=on, split=1, going=going
            )

    @rule(scene=any_one, to=any_one, whole=st.booleans(), way_out=st.none() | any_one)
    def move(self, scene, to, whole, way_out):
        scenes = Scene.everything.all()
        where = (
            {"session": pick(GameSession.objects.all(), to)}
            if whole
            else {"before": pick(scenes, to)}
        )
        self.act("move_scene", pick(scenes, scene), way_out=way_out, **where)

    @rule(scene=any_one, gmc=any_one, profile=few_profiles, way_out=st.none() | any_one)
    def recast_or_pin(self, scene, gmc, profile, way_out):
        scene, gmc = pick(Scene.everything.all(), scene), pick(self.gmcs, gmc)
        row = Appearance.objects.filter(scene=scene, character=gmc).first()
        if row is None:
            self.act("add_to_cast", scene, character=gmc, way_out=way_out)
        else:
            self.act(
                "pin" if profile else "remove_from_cast", row, profile=profile, way_out=way_out
            )

    @rule(gmc=any_one, step=st.sampled_from(["delete_character", "restore_character"]))
    def bin_a_gmc(self, gmc, step):
        self.act(step, pick(self.gmcs, gmc), way_out=0)

    @rule(gmc=any_one, fate=st.sampled_from(["dead", "", ""]))
    def kill_or_bring_back(self, gmc, fate):
        self.act("meet_fate", pick(self.gmcs, gmc), fate=fate)

    @rule(gmc=any_one)
    def improvise(self, gmc):
        self.act("improvise", split=1, going=[pick(self.gmcs, gmc).pk], way_out=0)

    @rule(name=st.sampled_from(["The Ebb", "The Flood", None]))
    def change_the_house_profile(self, name):
        if name:
            house.add(self.table, TIDE.but(name=name))
        elif house.rulebook(self.table).house.profiles:
            house.remove(self.table, TIDE)

    @rule()
    def end_the_game_session(self):
        if session := GameSession.running(self.table.campaign):
            self.act("end_session", session, xp=0)

    @rule(back=st.integers(0, 4), step=st.sampled_from(["undo", "undo", "redo"]))
    def reach_into_the_log(self, back, step):
        self.act(step, self.table.campaign.entries.filter(undoable=True).order_by("-pk")[back])

    @invariant()
    def a_repeat_has_a_waiver_in_the_log(self):
        entries = self.table.campaign.entries.filter(kind="Planned", undone=None)
        logged = {
            (each.scene, each.character, waived)
            for each in map(event_of, entries)
            for waived in each.after.waived
        }
        rows = Appearance.objects.filter(character__is_gmc=True).select_related(
            "scene", "character"
        )
        rows = [
            row
            for row in rows
            if not (
                row.scene.deleted_at or row.character.deleted_at or row.scene.status == "skipped"
            )
            and (row.entered or not row.character.sheet.fate)
        ]
        rows.sort(key=lambda r: (not r.entered, r.entered, r.scene.session_id, r.scene.position))
        careers = ([row for row in rows if row.character == gmc] for gmc in self.gmcs)
        pairs = [("sequence", pair) for career in careers for pair in pairwise(career)]
        pairs += [("sharing", (a, b)) for a, b in combinations(rows, 2) if a.scene == b.scene]
        assert all(row.plan.profile for row in rows if row.entered)
        listed = {None, *house.rulebook(self.table).profiles}
        assert {row.plan.profile for row in rows if not row.entered} <= listed
        for broken, (a, b) in pairs:
            if a.plan.profile and str(a.plan.profile) == str(b.plan.profile):
                assert logged & {(row.scene_id, row.character_id, broken) for row in (a, b)}


@pytest.mark.usefixtures("db", "dice")
@pytest.mark.slow
def test_random_plans_keep_both_rules():
    examples = 2 * int(os.environ.get("COUNTUP_EVENINGS", 6))
    limits = settings(
        max_examples=examples, stateful_step_count=30, suppress_health_check=list(HealthCheck)
    )
    run_state_machine_as_test(Plan, settings=limits)

"""What else the sets of one roll can be spent on, and on whom.

Any categories of one Skill can share a roll. But the pool is that of the declared task and target,
so no set may go where the roll should have had fewer dice.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from rules.errors import RuleError
from rules.sixten.conditions import ConditionKind
from rules.sixten.gifts import Gift
from rules.sixten.pools import ItemisedPool
from rules.sixten.sheet import Modifier
from rules.sixten.skills import RollSpec, Skill
from rules.sixten.tasks import catalog
from rules.sixten.tasks.base import Participant, SetAssignment, TargetKind, Task, TaskChoice
from rules.sixten.tasks.declaring import RollDeclaration, RollSetup
from rules.sixten.thresholds import Threshold

# As in a round, a set that could attack can defend instead.
DEFENCES = {"battle": "parry", "argue": "refute", "persuade": "resist"}
# Each is a roll for one moment, which leaves nothing over for anything else.
ALONE = ("hunt", "hold_on")
ALLURING = ConditionKind.ALLURING.label


@dataclass(frozen=True)
class SharedRoll:
    """`declared` is the roll as it would be set up now, and `pool` what was in fact rolled."""

    declared: RollSetup
    trial: RollSpec
    pool: ItemisedPool

    @property
    def task(self) -> Task:
        return self.declared.task

    @property
    def own_uses(self) -> list[Task]:
        """The declared task, and the other ways of doing it."""
        return [self.task, *(catalog.TASKS[key] for key in self.task.also)]

    @property
    def uses(self) -> list[Task]:
        tasks = self.own_uses
        if self.task.key in DEFENCES:
            tasks.append(catalog.TASKS[DEFENCES[self.task.key]])
        for other in self._other_categories():
            setup = self.setup_for(other.key, None, {})
            if not (setup.why_not_at_all or self._why_more_dice(setup)):
                tasks += [other, *(catalog.TASKS[key] for key in other.also)]
        return [each for each in tasks if each.key != "histrionics" or self._has_histrionics]

    @property
    def _has_histrionics(self) -> bool:
        is_free = Gift.HISTRIONICS in self.declared.sheet.gifts and not self.declared.asked.gift
        return is_free and self._eq > 0

    @property
    def _eq(self) -> int:
        return self.declared.sheet.thresholds[Threshold.EQ].now

    def _other_categories(self) -> list[Task]:
        trial = self.trial
        if trial.stand_in or not trial.field or self.task.against or self.task.key in ALONE:
            return []
        sheet = self.declared.sheet
        return [
            task
            for task in catalog.with_house(catalog.house_of(sheet))
            if task.key not in (self.task.key, *ALONE)
            and any(
                skill is trial.skill and field and sheet.owns(skill, field)
                for skill, field in task.ways
            )
        ]

    def setup_for(self, key: str, target: Participant | None, choices: dict[str, str]) -> RollSetup:
        """As a roll for that use alone would be set up."""
        asked = RollDeclaration(catalog.rolled_as(key), target.id if target else None, choices)
        if asked.task == self.task.key:
            asked = asked.but(choices=self.declared.asked.choices)
            return replace(self.declared, asked=asked, target=target)
        return replace(self.declared, asked=asked, target=target, house=None)

    def choices_for(self, pick: SetAssignment, target: Participant | None) -> list[TaskChoice]:
        """Those still to settle for a set. What adds dice cannot be had once they are cast."""
        if catalog.rolled_as(pick.task) == self.task.key:
            return []
        offered = self.setup_for(pick.task, target, pick.choices).choices_on_offer
        return [each for each in offered if not _adds_dice(each)]

    def assigned(
        self,
        picks: Sequence[SetAssignment],
        place: int,
        pick: SetAssignment,
        use: Task,
        target: Participant | None,
    ) -> tuple[SetAssignment, ...]:
        """The picks with this one in its place. All the sets of a task share its choices."""
        if not self.is_aimed(use):
            pick, target = pick.but(target=None), None
        task = catalog.rolled_as(use.key)
        fellows = [each for each in picks if catalog.rolled_as(each.task) == task]
        given = {**(fellows[0].choices if fellows else {}), **pick.choices}
        names = [each.name for each in self.choices_for(pick.but(choices=given), target)]
        setup = self.setup_for(
            use.key, target, {each: given[each] for each in names if each in given}
        )
        changed = [*picks[:place], pick, *picks[place + 1 :]]
        if reason := self._why_not(pick, use, setup) or self._why_not_histrionic(changed):
            raise RuleError(f"{reason}.")
        settled = {"choices": {}} if task == self.task.key else _settled(setup)
        return tuple(
            each.but(**settled) if catalog.rolled_as(each.task) == task else each
            for each in changed
        )

    @staticmethod
    def is_aimed(use: Task) -> bool:
        """Whether each of its sets has a target. A defence serves against anyone."""
        return use.aim is not TargetKind.NONE and use.key not in DEFENCES.values()

    def _why_not(self, pick: SetAssignment, use: Task, setup: RollSetup) -> str:
        is_own = use in self.own_uses
        stays = pick.target == self.declared.asked.target or not self.is_aimed(use)
        if (is_own and stays) or use.key == DEFENCES.get(self.task.key):
            return ""
        if self.trial.stand_in and self.task.aim is not TargetKind.NONE:
            return f"With {self.trial.rolled.label} standing in, the target stays"
        return (
            self._why_not_for(use, setup.target)
            or ("" if is_own else setup.why_not_at_all)
            or self._why_more_dice(setup)
        )

    def _why_not_for(self, use: Task, target: Participant | None) -> str:
        """The dice of Love go only to help the loved, and those of Hate only to hurt the hated."""
        me = self.declared.me
        drawn_on = {angle.skill for angle in self.declared.asked.angles}
        helps = use.aim is TargetKind.HELP
        if Skill.LOVE in drawn_on and helps:
            is_loved = me.feels(Skill.LOVE, target) if target else not use.needs_a_person
            if not is_loved:
                return "This roll draws on Love, so its sets can help only someone you love"
        if Skill.HATE in drawn_on and self.trial.skill is Skill.PERSUASION:
            # Its dice turn others against the hated, who are no easier to sway for being so.
            if target and me.feels(Skill.HATE, target):
                return "This roll draws on Hate to sway others, so it cannot go to someone you hate"
        elif Skill.HATE in drawn_on:
            spared = (
                use.aim in (TargetKind.HURT, TargetKind.SWAY)
                and target
                and not me.feels(Skill.HATE, target)
            )
            if spared or (helps and (target or use.needs_a_person)):
                return "This roll draws on Hate, so its sets can go only against someone you hate"
        return ""

    def _why_more_dice(self, setup: RollSetup) -> str:
        rolled = (*self.pool.modifiers, *_modifiers(self.declared))
        for modifier in _modifiers(setup):
            if min(modifier.dice.d6, modifier.dice.d10) < 0 and modifier not in rolled:
                return (
                    f"That costs dice that this roll has not paid "
                    f"({modifier.source}: {modifier.dice.as_modifier})"
                )
        was_alluring = any(each.source == ALLURING for each in self.pool.modifiers)
        if was_alluring and setup.target and setup.target.feels(Skill.HATE, setup.me):
            return "This roll has dice from your allure, which is lost on them"
        return ""

    def _why_not_histrionic(self, picks: Sequence[SetAssignment]) -> str:
        sets = sum(pick.task == "histrionics" for pick in picks)
        return f"Histrionics costs 1 Eq a set, and you have {self._eq}" if sets > self._eq else ""


def _adds_dice(choice: TaskChoice) -> bool:
    return any(max(option.dice.d6, option.dice.d10) > 0 for option in choice.options)


def _settled(setup: RollSetup) -> dict[str, Any]:
    return {"choices": setup.choices, "herb": setup.preparation.herb}


def _modifiers(setup: RollSetup) -> tuple[Modifier, ...]:
    return setup.pool.modifiers if setup.pool else ()

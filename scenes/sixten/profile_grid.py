"""What the rules leave open for each appearance, given the whole plan."""

from collections import defaultdict
from functools import cached_property
from typing import Any

from rules.sixten import dealing
from rules.sixten.dealing import NoRepeatRule
from rules.sixten.moods import Mood, either
from rules.sixten.profiles import Profile
from rules.sixten.scene import MoodOptions, prospects
from scenes.models import Appearance, Scene
from scenes.scene_grid import Cell, SceneGrid
from scenes.sixten import choices, dealer
from scenes.sixten.choices import Option


class ProfileGrid(SceneGrid):
    @cached_property
    def prospects(self) -> dict[int, MoodOptions]:
        """For each coming appearance of a PC, up to these scenes, by its id."""
        coming = defaultdict(list)
        cast = (each.character for cast in self.casts.values() for each in cast.values())
        rows = Appearance.in_order(self.campaign, {each.pk for each in cast if not each.is_gmc})
        last = max(scene.session_id for scene in self.scenes)
        for each in rows.filter(entered=None, scene__session__lte=last):
            coming[each.character].append(each)
        found: dict[int, MoodOptions] = {}
        for character, career in coming.items():
            plans = [each.sixten_plan for each in career]
            found |= zip(
                [each.pk for each in career], prospects(character.sixten, plans), strict=True
            )
        return found

    def forbidden_profiles(self, appearance: Appearance) -> dict[Profile, str]:
        career = Appearance.in_order(self.campaign, [appearance.character_id])
        near = {each.pk: each for each in (*career, *self.casts[appearance.scene_id].values())}
        plan = [dealer.role_of(each) for each in dealer.acting(near.values())]
        reasons = {}
        for profile, role in dealing.in_the_way(plan, dealer.role_of(appearance)).items():
            name = near[role.id].character.name
            here = role.scene == appearance.scene_id
            where = "here" if here else f"in scene {self.numbers[role.scene]}"
            if role.hold is dealing.Hold.PINNED:
                reasons[profile] = f"Pinned for {name} {where}"
            else:
                reasons[profile] = f"{name} {'has' if here else 'had'} it {where}"
        return reasons

    def cast_cell(self, scene: Scene, appearance: Appearance) -> Cell:
        plan, sheet = appearance.sixten_plan, appearance.character.sixten
        if appearance.entered:
            note = "left" if scene.is_open and not appearance.present else ""
            return Cell(scene, appearance, appearance.sixten_visit.left_as or sheet.mood, note)
        if appearance.character.is_gmc:
            return Cell(scene, appearance, plan.mood or Mood.BOLD, "pinned" if plan.pinned else "")
        prospect = self.prospects[appearance.pk]
        if plan.forced or prospect.bound:
            return Cell(scene, appearance, plan.mood if plan.forced else prospect.bound, "forced")
        if plan.mood:
            lost = bool(prospect.why_not(plan.mood))
            return Cell(scene, appearance, plan.mood, "out of reach" if lost else "suggested", lost)
        known = len(prospect.origins) == 1
        return Cell(scene, appearance, note=either(prospect.options) if known else "in scene")

    def panel(self, scene: Scene, appearance: Appearance) -> dict[str, Any]:
        plan, cell = appearance.sixten_plan, self.cell(scene, appearance)
        panel = super().panel(scene, appearance)
        panel |= {"cell": cell, "every_mood": [Option(mood, mood is cell.mood) for mood in Mood]}
        if appearance.character.is_gmc:
            forbidden = {} if plan.bystander else self.forbidden_profiles(appearance)
            profiles = [Option(p, p is plan.profile, forbidden.get(p, "")) for p in Profile]
            return panel | {
                "profiles": profiles,
                "rules": [(r, r in plan.waived) for r in NoRepeatRule],
            }
        if appearance.entered:
            return panel | {"moods": choices.own_moods(appearance), "all_moods": list(Mood)}
        prospect = self.prospects[appearance.pk]
        chosen = None if plan.forced else plan.mood
        return panel | {"moods": [Option(m, m is chosen, prospect.why_not(m)) for m in Mood]}

"""What the rules leave open for each appearance, given the whole plan."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from campaigns.web.context import Context
from characters.sixten.rulebook import rulebook_of
from rules.sixten import dealing
from rules.sixten.dealing import NoRepeatRule
from rules.sixten.moods import Mood, either
from rules.sixten.profiles import AnyProfile, Profile
from rules.sixten.scene import MoodOptions, prospects
from scenes.models import Appearance, Scene
from scenes.scene_grid import Cell, SceneGrid
from scenes.sixten import choices, dealer
from scenes.sixten.choices import Option

FEW_PROFILES = 10  # more house profiles than this are folded away


@dataclass(frozen=True)
class MoodPanel(Context):
    """What is shown beside the grid for any selected cell."""

    common: Context
    cell: Cell
    every_mood: list[Option]


@dataclass(frozen=True)
class GmcPanel(Context):
    base: MoodPanel
    profiles: list[Option]
    rules: list[tuple[NoRepeatRule, bool]]  # each with whether it is waived
    house_profiles: list[Option]
    house_profiles_open: bool


@dataclass(frozen=True)
class PlannedPcPanel(Context):
    base: MoodPanel
    moods: list[Option]  # that the GM can suggest


@dataclass(frozen=True)
class EnteredPcPanel(Context):
    base: MoodPanel
    moods: list[Option]  # that the PC can choose
    all_moods: list[Mood]  # that the GM can force


class ProfileGrid(SceneGrid):
    @cached_property
    def prospects(self) -> dict[int, MoodOptions]:
        """For each coming appearance of a PC, up to these scenes, by its id."""
        coming = defaultdict(list)
        cast = (each.character for cast in self.casts.values() for each in cast.values())
        rows = Appearance.in_order(self.campaign, {each.pk for each in cast if not each.is_gmc})
        last = max(scene.session_id for scene in self.scenes)
        for each in Appearance.with_characters(rows.filter(entered=None, scene__session__lte=last)):
            coming[each.character].append(each)
        found: dict[int, MoodOptions] = {}
        for character, appearances in coming.items():
            plans = [each.sixten_plan for each in appearances]
            for each, options in zip(appearances, prospects(character.sixten, plans), strict=True):
                found[each.pk] = options
        return found

    def forbidden_profiles(self, appearance: Appearance) -> dict[AnyProfile, str]:
        rows = Appearance.in_order(self.campaign, [appearance.character_id])
        appearances = Appearance.with_characters(rows)
        near = {each.pk: each for each in (*appearances, *self.casts[appearance.scene_id].values())}
        plan = [dealer.role_of(each) for each in dealer.acting(near.values())]
        reasons = {}
        role = dealer.role_of(appearance)
        profiles = rulebook_of(self.campaign).profiles
        for profile, assignment in dealing.in_the_way(plan, role, profiles).items():
            name = near[assignment.id].character.name
            here = assignment.scene == appearance.scene_id
            where = "here" if here else f"in scene {self.numbers[assignment.scene]}"
            if assignment.hold is dealing.Hold.PINNED:
                reasons[profile] = f"Pinned for {name} {where}"
            else:
                reasons[profile] = f"{name} {'has' if here else 'had'} it {where}"
        return reasons

    def _profile_options(self, appearance: Appearance) -> list[Option]:
        forbidden = self.forbidden_profiles(appearance)
        present = appearance.sixten_plan.profile
        options = [
            Option(each, chosen=each.value == str(present), why_not=forbidden.get(each, ""))
            for each in rulebook_of(self.campaign).profiles
        ]
        if present and not any(option.chosen for option in options):
            options.append(Option(present, chosen=True, why_not="Removed from the house rules"))
        return options

    def cast_cell(self, scene: Scene, appearance: Appearance) -> Cell:
        plan = appearance.sixten_plan
        sheet = appearance.character.sixten
        if appearance.entered:
            note = "left" if scene.is_open and not appearance.present else ""
            return Cell(scene, appearance, appearance.sixten_visit.left_as or sheet.mood, note)
        if appearance.character.is_gmc:
            return Cell(scene, appearance, plan.mood or Mood.BOLD, "pinned" if plan.pinned else "")
        options = self.prospects[appearance.pk]
        if plan.forced:
            return Cell(scene, appearance, plan.mood, note="forced")
        if options.bound:
            return Cell(scene, appearance, options.bound, note="forced")
        if plan.mood and options.why_not(plan.mood):
            return Cell(scene, appearance, plan.mood, note="out of reach", warning=True)
        if plan.mood:
            return Cell(scene, appearance, plan.mood, note="suggested")
        if len(options.origins) == 1:  # the mood that the PC arrives in is known
            return Cell(scene, appearance, note=either(options.options))
        return Cell(scene, appearance, note="in scene")

    def panel(
        self, scene: Scene, appearance: Appearance
    ) -> GmcPanel | PlannedPcPanel | EnteredPcPanel:
        plan = appearance.sixten_plan
        cell = self.cell(scene, appearance)
        base = MoodPanel(
            common=super().panel(scene, appearance),
            cell=cell,
            every_mood=[Option(mood, chosen=mood is cell.mood) for mood in Mood],
        )
        if appearance.character.is_gmc:
            profiles = [] if plan.bystander else self._profile_options(appearance)
            house = profiles[len(Profile) :]
            return GmcPanel(
                base=base,
                profiles=profiles[: len(Profile)],
                rules=[(rule, rule in plan.waived) for rule in NoRepeatRule],
                house_profiles=house,
                house_profiles_open=len(house) <= FEW_PROFILES,
            )
        if appearance.entered:
            return EnteredPcPanel(base, moods=choices.own_moods(appearance), all_moods=list(Mood))
        options = self.prospects[appearance.pk]
        suggested = None if plan.forced else plan.mood
        moods = [
            Option(mood, chosen=mood is suggested, why_not=options.why_not(mood)) for mood in Mood
        ]
        return PlannedPcPanel(base, moods)

"""What the rules leave open for each appearance, given the whole plan."""

from collections import defaultdict
from functools import cached_property

from campaigns.models import Campaign
from rules.sixten import dealing
from rules.sixten.profiles import Profile
from rules.sixten.scene import Prospect, prospects
from scenes.models import Appearance, Scene
from scenes.sixten import dealer


class Outlook:
    def __init__(self, campaign: Campaign) -> None:
        self.scenes = list(Scene.objects.filter(campaign=campaign))
        self.numbers = {scene.pk: number for number, scene in enumerate(self.scenes, 1)}
        self.appearances = {each.pk: each for each in Appearance.in_order(campaign)}
        self.casts: dict[int, dict[int, Appearance]] = defaultdict(dict)
        for each in self.appearances.values():
            self.casts[each.scene_id][each.character_id] = each

    @cached_property
    def prospects(self) -> dict[int, Prospect]:
        """For each coming appearance of a PC, by its id."""
        coming = defaultdict(list)
        for each in self.appearances.values():
            if not each.entered and not each.character.is_gmc:
                coming[each.character].append(each)
        found: dict[int, Prospect] = {}
        for character, career in coming.items():
            plans = [each.plan for each in career]
            found |= zip(
                [each.pk for each in career], prospects(character.sheet, plans), strict=True
            )
        return found

    def forbidden_profiles(self, appearance: Appearance) -> dict[Profile, str]:
        plan = [dealer.role_of(each) for each in dealer.acting(self.appearances.values())]
        reasons = {}
        for profile, role in dealing.in_the_way(plan, dealer.role_of(appearance)).items():
            name = self.appearances[role.id].character.name
            here = role.scene == appearance.scene_id
            where = "here" if here else f"in scene {self.numbers[role.scene]}"
            if role.hold is dealing.Hold.PINNED:
                reasons[profile] = f"Pinned for {name} {where}"
            else:
                reasons[profile] = f"{name} {'has' if here else 'had'} it {where}"
        return reasons

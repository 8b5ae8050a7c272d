"""Plans written as the cases write them, and the no-repeat rules checked the slow way."""

from collections import Counter

from rules.sixten.dealing import Hold, ProfileAssignment
from tests.rules.fighters import PROFILES


def plan_of(scenes):
    """Each scene is a list of "GMC" or "GMC: pinned profile"."""
    gmcs, plan = {}, []
    for scene, cast in enumerate(scenes):
        for text in cast:
            name, _, pin = text.partition(": ")
            hold = Hold.PINNED if pin else Hold.DEALT
            gmc = gmcs.setdefault(name, len(gmcs))
            plan.append(
                ProfileAssignment(len(plan), gmc, scene, PROFILES[pin] if pin else None, hold)
            )
    return plan


def broken_rules(plan, dealt, profile_count=10):
    broken, last = [], {}
    sizes = Counter(role.scene for role in plan)
    uses = Counter((role.scene, dealt[role.id]) for role in plan)
    for role in plan:
        profile = dealt[role.id]
        if role.held and profile != role.held:
            broken.append(("pin", role))
        if last.get(role.gmc) == profile:
            broken.append(("sequence", role))
        if sizes[role.scene] <= profile_count and uses[role.scene, profile] > 1:
            broken.append(("sharing", role))
        last[role.gmc] = profile
    return broken

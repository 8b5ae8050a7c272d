"""Small fights to tune, and searches that count fights in place of seconds."""

from rules.sixten import forecast
from rules.sixten.dealing import Hold, ProfileAssignment
from rules.sixten.fight.state import Conflict
from rules.sixten.forecast import Tactic
from rules.sixten.profiles import Profile
from rules.sixten.tuning import search as searches
from rules.sixten.tuning.lineups import Extras, Scope
from rules.sixten.tuning.search import Phase, Searcher
from tests.rules.fighters import cast

SCENE = 100
HERO = {"action": 2, "battle": 3, "weapon": "plain", "hp": 12}
THUG = {"deed": 1, "weapon": "plain", "hp": 4}


def scope(pinned=(), limits=None, elsewhere=(), profiles=tuple(Profile), **specs):
    """With `limits`, those called Thug are extras. The rest of the plan is `elsewhere`."""
    fighters = cast(**specs).cast
    kept = tuple(each.id for each in fighters if each.name in pinned)
    thugs = [each for each in fighters if each.name.startswith("Thug")]
    extras = [Extras("Thug", tuple(it.id for it in thugs), thugs[0], *limits)] if limits else []
    here = [
        ProfileAssignment(
            it.id, it.id, SCENE, it.profile, Hold.PINNED if it.id in kept else Hold.DEALT
        )
        for it in fighters
        if it.is_gmc
    ]
    return Scope(
        forecast.setup(fighters, Conflict.BATTLE, Tactic.SPREAD, Tactic.SPREAD),
        SCENE,
        plan=tuple(sorted([*here, *elsewhere], key=lambda role: role.scene)),
        profiles=profiles,
        room=20,
        extras=tuple(extras),
        pinned=kept,
    )


def finished(search, fights):
    """As on a machine that plays so many in the time that a search has."""
    searcher = Searcher(search)
    while search.phase is not Phase.DONE:
        search = searcher.step(search, search.fights_played * searches.WHOLE / fights)
    return search

"""A scene as the tuner sees it, and whether it is still the scene that was searched."""

from hashlib import sha256

import msgspec

from campaigns.errors import Stale
from campaigns.models import MAX_ROWS
from characters.models import Character
from characters.sixten.rulebook import rulebook_of
from encounters.forecast.cast import ExpectedCast
from encounters.models import Encounter
from encounters.sixten.forecast import setup_of
from encounters.sixten.tuning.extras import Kind, fresh_sheet, kinds_in
from encounters.sixten.tuning.tuner import Wish
from rules.errors import RuleError
from rules.sixten import forecast
from rules.sixten.dealing import ProfileAssignment
from rules.sixten.fight.state import Fighter, FighterState
from rules.sixten.scene import Plan
from rules.sixten.sheet import Pc
from rules.sixten.skills import Skill
from rules.sixten.tuning import legal_deals, lineups
from rules.sixten.tuning.lineups import Extras, Scope
from scenes.actions.extras import last_number
from scenes.models import MAX_CAST, Appearance, Scene
from scenes.sixten import dealer

Stamp = dict[str, str]  # a digest of each part, by the words that say it has changed
CAST_CHANGED = "The cast has changed"


def why_too_late(scene: Scene) -> str:
    if not (scene.is_planned or scene.is_open):
        return f"“{scene}” is {'over' if scene.started else 'skipped'}, so it cannot be tuned."
    if Encounter.running(scene.campaign_id).filter(scene=scene).exists():
        return f"An encounter has begun in “{scene}”. A fight can be tuned only before it begins."
    return ""


def acting_gmcs(cast: ExpectedCast) -> list[Appearance]:
    return dealer.acting(cast.fighting)


def scope_of(cast: ExpectedCast, wish: Wish) -> Scope:
    scene = cast.scene
    gmcs = acting_gmcs(cast)
    setup = setup_of(
        cast, wish.rested, conflict=wish.conflict, party=wish.party, others=wish.others
    )
    settled = tuple(each.character_id for each in gmcs if each.sixten_visit.rolled)
    pinned = tuple(
        each.character_id
        for each in gmcs
        if each.character_id in wish.kept and each.sixten_plan.pinned and each.sixten_plan.profile
    )
    scope = Scope(
        setup=setup,
        scene=scene.pk,
        plan=_plan_around(scene),
        profiles=rulebook_of(scene.campaign).profiles,
        room=_room(scene),
        extras=tuple(_extras(scene, each, wish, pinned, settled) for each in kinds_in(gmcs)),
        pinned=tuple(each for each in pinned if each not in settled),
        settled=settled,
    )
    numbers = lineups.usual_numbers(scope)
    if len(lineups.newcomers(scope, numbers)) > scope.room:
        raise RuleError(f"There is room for only {scope.room} more. Ask for fewer extras.")
    if not lineups.is_possible(scope, numbers):
        raise RuleError("With so few extras, one side would have nobody.")
    return scope


def _plan_around(scene: Scene) -> tuple[ProfileAssignment, ...]:
    coming = Appearance.of(scene.campaign).filter(scene__ended=None, character__is_gmc=True)
    rows = Appearance.in_order(scene.campaign, coming.values("character"))
    plan = [dealer.role_of(each) for each in dealer.acting(Appearance.with_characters(rows))]
    return legal_deals.nearby(plan, scene.pk)


def _room(scene: Scene) -> int:
    in_the_cast = Appearance.of(scene.campaign).filter(scene=scene).count()
    in_the_campaign = Character.objects.filter(campaign=scene.campaign_id).count()
    return max(0, min(MAX_CAST - in_the_cast, MAX_ROWS - in_the_campaign))


def _extras(
    scene: Scene, kind: Kind, wish: Wish, pinned: tuple[int, ...], settled: tuple[int, ...]
) -> Extras:
    """Whoever has pulled or keeps a pin stays. Of the rest, those of the roster go last."""

    def goes_sooner(each: Appearance) -> tuple[bool, ...]:
        pk = each.character_id
        character = each.character
        return pk not in settled, pk not in pinned, character.sixten.helpless, character.is_extra

    members = tuple(each.character_id for each in sorted(kind.members, key=goes_sooner))
    staying = sum(pk in pinned or pk in settled for pk in members)
    fewest, most = wish.limits.get(kind.key, kind.usual_limits)
    if most < staying:
        raise RuleError(
            f"Allow at least {staying}, for those who keep a pin or have pulled already.",
            f"most_{kind.key}",
        )
    sheet = fresh_sheet(kind.model)
    model = Fighter(0, "", sheet, stance=FighterState.opening(sheet), side=kind.model.side)
    return Extras(
        kind.name,
        members,
        model=forecast.as_foreseen(model, plan_for_one_more(kind), coming=True, rested=False),
        fewest=max(fewest, staying),
        most=most,
        last_number=last_number(scene, kind.name),
    )


def plan_for_one_more(kind: Kind) -> Plan:
    plan = kind.model.sixten_plan
    return Plan(mood=plan.mood, side=plan.side)


def stamp_of(scene: Scene, scope: Scope) -> Stamp:
    """A new name, or a purse that is lighter, changes no part of it."""
    fight = scope.setup.fight
    cast = [(each.id, each.side) for each in fight.cast]
    sheets = [_what_counts(each, fight.cast) for each in fight.cast]
    deal = scope.plan, scope.pinned, scope.settled
    parts = {
        "The scene has started, or been taken back,": scene.status,
        CAST_CHANGED: (cast, [each.members for each in scope.extras]),
        "The house rules have changed": (fight.options, scope.profiles),
        "Someone’s sheet or mood has changed": (sheets, [each.model for each in scope.extras]),
        "The profiles in or around this scene have changed": deal,
    }
    return {
        change: sha256(msgspec.json.encode(part, order="deterministic")).hexdigest()[:16]
        for change, part in parts.items()
    }


def _what_counts(fighter: Fighter, cast: tuple[Fighter, ...]) -> object:
    sheet = fighter.sheet.but(slots={}, rest=0)
    if isinstance(sheet, Pc):
        sheet = sheet.but(xp=0, shells=0, herbs={}, house_herbs=(), meals=0)
    feelings = [fighter.feels(skill, other) for other in cast for skill in (Skill.LOVE, Skill.HATE)]
    return sheet, feelings, fighter.visit.place, fighter.visit.in_situation


def scope_as_searched(cast: ExpectedCast, wish: Wish, stamp: Stamp) -> Scope:
    """Or else a refusal that says what has changed."""
    try:
        scope = scope_of(cast, wish)
    except RuleError:
        raise _stale(CAST_CHANGED) from None
    for change, digest in stamp_of(cast.scene, scope).items():
        if stamp.get(change) != digest:
            raise _stale(change)
    return scope


def _stale(change: str) -> Stale:
    return Stale(f"{change} since that search, so nothing was pinned. Search again.")

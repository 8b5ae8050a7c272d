from collections import Counter
from random import Random

import pytest

from rules.abilities import Moment
from rules.errors import RuleError
from rules.sixten.abilities import Ability
from rules.sixten.dice import Set
from rules.sixten.fight import counting, declaring, planning, rounds
from rules.sixten.fight.counting import QuestionKind
from rules.sixten.fight.foresight import Prospect, foresee, next_sets
from rules.sixten.fight.state import Chase, Conflict
from rules.sixten.fight.uses import Use
from rules.sixten.house.options import CollisionPrice
from rules.sixten.scene import Side
from tests.rules.fighters import PROFILES, cast, counted_up, named, shown, with_options

SWORD = {"weapon": "plain"}


def damage(foreseen):
    return [each.outcomes[0].blow.damage for each in foreseen if each.act.use is Use.ATTACK]


def test_armor_and_a_dodge_that_is_still_to_come_are_counted():
    fight = cast(Ash=SWORD, Brute={"deed": 1, "armor": 1})
    fight = shown(fight, Ash=["4/5 attack", "6/9 attack"], Brute=["3/7 dodge"])
    assert damage(foresee(fight)) == [3, 2]


def test_who_would_fall_loses_later_sets_and_blows_turn_to_another():
    fight = cast(Ash=SWORD, Rat={"deed": 1, "hp": 3}, Cur={"deed": 1}, Hog={"deed": 1})
    fight = shown(fight, Ash=["4/5 attack Rat", "6/9 attack Rat"], Rat=["3/7 attack"])
    first, lost, turned = foresee(fight)
    assert [each.fighter for each in first.falls] == [named(fight, "Rat").id]
    assert (lost.prospect, lost.outcomes) == (Prospect.LOST, ())
    assert turned.asks is QuestionKind.TARGET
    assert turned.act.target == named(fight, "Rat").id
    assert turned.outcomes[0].act.target == named(fight, "Cur").id


def test_nothing_is_claimed_from_a_collision_with_no_usual_price_on():
    fight = with_options(cast(Ash=SWORD, Brute={"deed": 1}), collision_price=CollisionPrice.ASK)
    fight = shown(fight, Ash=["1/2 attack", "4/4 collide"], Brute=["3/7 attack"])
    before, collision, after = foresee(fight)
    assert before.prospect is Prospect.GOES_OFF
    assert (collision.prospect, collision.asks) == (Prospect.UNKNOWN, QuestionKind.COLLISION)
    assert (after.prospect, after.outcomes) == (Prospect.UNKNOWN, ())


def test_a_blow_that_calls_for_an_ability_unsettles_what_follows():
    fight = cast(Ash=SWORD, Brute={"deed": 1})
    brute = named(fight, "Brute")
    rage = Ability(name="Rage", moment=Moment.ON_BEING_WOUNDED)
    fight = fight.with_fighter(brute.but(sheet=brute.sheet.but(abilities=(rage,))))
    fight = shown(fight, Ash=["4/7 attack"], Brute=["1/2 attack"])
    assert [each.unsettles for each in foresee(fight)] == [False, True]


def any_round(chance):
    specs = {}
    for number in range(chance.randint(3, 8)):
        spec = {each: chance.randint(2, 9) for each in ("hp", "skep", "eq")}
        spec |= {"armor": chance.randint(0, 2), "weapon": chance.choice(["plain", "none"])}
        spec |= {"memories": ["A vow"]} if chance.random() < 0.3 else {}
        if number % 2:
            spec |= {"deed": chance.randint(1, 4), "profile": chance.choice(list(PROFILES))}
        specs[f"F{number}"] = spec
    fight = with_options(
        cast(**specs),
        collision_price=chance.choice(list(CollisionPrice)),
        dodge_stops_own_beat=chance.random() < 0.5,
    )
    conflict = chance.choice([Conflict.BATTLE, *Conflict])
    chase = Chase(Side.FOES, 3, 45) if conflict is Conflict.CHASE else None
    fight = declaring.with_defaults(rounds.recast(fight, conflict, chase))
    intents = {}
    for fighter in fight.cast:
        d6s = [chance.randint(1, 6) for _ in range(chance.randint(1, 4))]
        sets = [Set(d6, chance.randint(d6, 10)) for d6 in d6s]
        intents[fighter.id] = planning.intents(fight, fighter, sets)
    fight = rounds.show_sets(fight, intents)
    for act in fight.pending:
        try:
            if chance.random() < 0.4:
                uses = chance.choice([[Use.DODGE, Use.MOVE], planning.uses_for(fight[act.owner])])
                use = chance.choice(uses or [Use.PASS])
                fight = planning.change_use(fight, act, use, None)
        except RuleError:
            continue
    return fight


def played_out(fight):
    """As the GM's button does it, which takes many beats at a time."""
    while not fight.over:
        try:
            fight = counting.count_on(fight, {}, to_the_end=True, asking=False)
        except RuleError as refusal:
            if "no usual price" not in str(refusal):
                raise
            break
    return fight


def settled(outcomes):
    """Without the note that a new target is still to be confirmed."""
    return [each.but(act=each.act.but(turned_from=None)) for each in outcomes]


def test_what_is_foreseen_at_any_beat_is_what_then_happens():
    met = Counter()
    for seed in range(150):
        chance = Random(seed)
        fight = any_round(chance)
        for _ in range(chance.randint(0, 3)):
            if fight.pending and not fight.next_collisions:
                fight = counting.count_on(fight, {}, to_the_end=False)
        foreseen = foresee(fight)
        after = played_out(fight)
        happened = [each for beat in after.beats[len(fight.beats) :] for each in beat.outcomes]
        assert [each.act for each in foreseen] == fight.pending
        for each in foreseen:
            own = [it for it in happened if it.act.id == each.act.id]
            assert settled(each.outcomes) == settled(own)
            is_waiting = each.act.id in {act.id for act in after.pending}
            assert (each.prospect is Prospect.UNKNOWN) == is_waiting
            if each.prospect is Prospect.LOST:
                assert not after[each.act.owner].stands or after.reached >= each.act.set.timing
            met.update([each.prospect, each.asks, "fall" if each.falls else ""])
    assert all(met[each] for each in (*Prospect, *QuestionKind, "fall")), met


@pytest.mark.parametrize("profile", list(PROFILES)[:3])
def test_next_rounds_sets_are_those_that_the_gmc_then_pulls(profile):
    fight = cast(Ash={"hp": 40}, Brute={"deed": 3, "profile": profile})
    fight = shown(fight, Brute=["1/2 attack"])
    following = declaring.with_defaults(rounds.next_round(counted_up(fight)))
    brute = named(following, "Brute")
    pulled = tuple(filter(None, declaring.coming_entries(following, brute)))
    assert pulled
    assert dict(next_sets(fight)) == {brute.id: pulled}

"""When a System 6-10 fight calls for an ability."""

from rules.abilities import Moment
from rules.sixten import ability_moments
from rules.sixten.abilities import Ability
from rules.sixten.fight import counting
from rules.sixten.house.effect import EffectKind, HouseEffect
from tests.rules.fighters import cast, named, played, shown

EVERY = tuple(Ability(name=moment.value, moment=moment) for moment in Moment)


def with_troll(abilities=EVERY, ash=(), **troll):
    fight = cast(Ash={"weapon": "plain", **dict(ash)}, Troll={"deed": 1, **troll}, Imp={"deed": 1})
    fighter = named(fight, "Troll")
    return fight.with_fighter(fighter.but(sheet=fighter.sheet.but(abilities=abilities)))


def called(fight):
    cues = ability_moments.in_beats(fight, fight.beats)
    return [(cue.ability.name, cue.other and fight[cue.other].name) for cue in cues]


def test_each_wound_calls_with_its_other_party():
    fight = played(with_troll(), Ash=["2/3 attack Troll"], Troll=["2/5 attack Ash"])
    assert called(fight) == [("on_being_wounded", "Ash"), ("on_wounding", "Ash")]


def test_a_blow_that_armor_stops_calls_for_nothing():
    assert called(played(with_troll(armor=3), Ash=["2/3 attack Troll"])) == []


def test_the_blow_that_fells_is_a_wound_and_a_zero():
    fight = played(with_troll(hp=3), Ash=["5/6 attack Troll", "4/6 attack Troll"])
    assert called(fight) == [("on_being_wounded", "Ash"), ("at_zero", "Ash")]


def test_healing_is_not_saved_up_while_the_gmc_is_unhurt():
    heal = HouseEffect(EffectKind.POINTS, number=2)
    fight = with_troll((Ability(name="Knits", moment=Moment.ROUND_START, effects=(heal,)),))
    assert ability_moments.at_round_start(fight) == []
    assert len(ability_moments.at_round_start(played(fight, Ash=["2/3 attack Troll"]))) == 1


def test_only_a_gmc_who_stands_has_a_start_of_the_round():
    fight = with_troll(hp=3)
    assert [cue.ability.name for cue in ability_moments.at_round_start(fight)] == ["round_start"]
    assert ability_moments.at_round_start(played(fight, Ash=["5/6 attack Troll"])) == []


def beats_played(stops):
    thorns = Ability(name="Thorns", moment=Moment.ON_BEING_WOUNDED, stops=stops)
    sets = ["1/2 attack Imp", "2/3 attack Troll", "2/8 attack Troll"]
    fight = shown(with_troll((thorns,)), Ash=sets)
    return len(counting.count_on(fight, {}, to_the_end=True, asking=False).beats)


def test_the_count_runs_on_past_an_ability():
    assert beats_played(stops=False) == 3


def test_the_count_stops_for_one_that_asks():
    assert beats_played(stops=True) == 2

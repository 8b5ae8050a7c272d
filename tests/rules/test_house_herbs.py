"""A campaign's own herbs and conditions, wherever the book's are."""

from rules.sixten import condition_stages, pouch
from rules.sixten.conditions import HOUR, Condition, ConditionKind, HouseCondition
from rules.sixten.dice import Pool
from rules.sixten.effects import EffectTarget, GainCondition
from rules.sixten.herb_wording import herb_in_words
from rules.sixten.herbs import Herb, HouseHerb, Terrain
from rules.sixten.house.effect import EffectKind, HouseEffect
from rules.sixten.house.rulebook import HouseEntries, Rulebook
from rules.sixten.moods import Mood
from rules.sixten.skills import Scope
from rules.sixten.tasks.world import World
from tests.rules.fighters import sheet
from tests.rules.rollers import LoadedDice, Rolled, adept, attempt, pool
from tests.rules.test_herbs import after, has, vomit

SHAKY = HouseCondition(id="shaky", name="Shaky", scopes=(Scope(),), dice=Pool(d6=-1))
CURSED = HouseCondition(id="cursed", name="Cursed", holds=Mood.ENRAGED, minutes=HOUR)
MOONWORT = HouseHerb(
    id="moonwort",
    name="Moonwort",
    text="You see in the dark.",
    terrain=Terrain.PLAINS,
    faces=(4,),
    minutes=2 * HOUR,
    effects=(
        HouseEffect(EffectKind.POINTS, number=2),
        HouseEffect(EffectKind.MOOD, mood=Mood.SMUG),
        HouseEffect(EffectKind.NEXT_MOOD, mood=Mood.SULLEN),
        HouseEffect(EffectKind.CONDITION, condition=SHAKY.usual),
        HouseEffect(EffectKind.NEXT_ROLL, dice=Pool(d10=1)),
    ),
)


def growing(*herbs):
    return World(rulebook=lambda: Rulebook(house=HouseEntries(herbs=herbs)))


def take(herb, taker):
    return after(taker, *condition_stages.take(herb, taker, LoadedDice()))


def test_it_takes_the_books_place_on_its_faces_only():
    found = Rolled(adept(), "browse", "2,5/3,9", then=(4, 5), world=growing(MOONWORT)).me
    assert pouch.held(found) == {MOONWORT: 2, Herb.FEVER_REDUCER: 5}


def test_it_is_harder_to_find_outside_its_terrain():
    search = {"world": growing(MOONWORT), "herb": "moonwort"}
    assert pool(adept(), "seek_herb", terrain="plains", **search) == "2d6/2d10"
    assert pool(adept(), "seek_herb", terrain="swamp", **search) == "2d6/1d10"


def test_medicine_finds_it_only_if_it_is_medicinal():
    def sought(herb):
        return attempt(adept(), "seek_remedy", world=growing(herb), herb=herb.id).tidy.herb

    assert sought(MOONWORT) is None
    assert sought(MOONWORT.but(medicinal=True)) == MOONWORT.but(medicinal=True)


def test_its_effects_apply():
    taker = take(MOONWORT, adept())
    assert (taker.hp.now, taker.mood, taker.next_mood) == (12, "smug", "sullen")
    assert pool(taker, "run") == "1d6/3d10"


def test_a_condition_named_for_it_keeps_its_term_and_shows_its_text():
    at_work = take(MOONWORT, adept()).conditions[-1]
    assert (at_work.terms.name, at_work.term) == ("Moonwort", "2 hours")
    assert at_work.terms.text == "You see in the dark."


def test_a_condition_with_no_term_of_its_own_has_the_herbs():
    assert take(MOONWORT, adept()).conditions[0].minutes == 2 * HOUR


def test_a_second_dose_renews_it_and_leaves_another_herb_alone():
    plain = MOONWORT.but(effects=())
    taker = take(plain, take(plain.but(id="sunwort", name="Sunwort"), take(plain, adept())))
    assert [each.terms.name for each in taker.conditions] == ["Sunwort", "Moonwort"]


def test_an_emetic_purges_all_that_lingers():
    sober = vomit(take(MOONWORT, adept()))
    assert (sober.mood, sober.next_mood, has(sober)) == ("bold", None, ["purged 1 hour"])


def test_a_gmc_can_take_one_that_gives_dice():
    assert take(MOONWORT, sheet(deed=1)).mood == "smug"


def test_a_house_condition_replaces_only_itself():
    made_up = Condition(ConditionKind.CUSTOM, name="Wet")
    gained = (made_up, SHAKY.usual, CURSED.usual, SHAKY.usual)
    bearer = after(adept(), *map(GainCondition, gained))
    assert [each.terms.name for each in bearer.conditions] == ["Wet", "Cursed", "Shaky"]


def test_a_secret_one_stays_secret_beside_another_that_is_not():
    bearer = after(
        adept(), GainCondition(SHAKY.usual), GainCondition(CURSED.usual.but(secret=True))
    )
    assert bearer.conditions[-1].secret


def test_one_that_holds_a_mood_forces_it_when_it_is_gained():
    bearer = EffectTarget(adept()).after(GainCondition(CURSED.usual))
    assert (bearer.sheet.mood, bearer.visit.forced) == ("enraged", True)


def test_a_house_herb_with_no_text_still_says_what_it_does():
    herb = MOONWORT.but(text="", effects=MOONWORT.effects[:1])
    assert herb_in_words(herb) == "A dose: +2 HP. It works for 2 hours."

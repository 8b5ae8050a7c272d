import pytest

from characters.models import Character
from encounters.forecast import tokens
from encounters.forecast.cast import expected_in
from encounters.sixten.forecast import DEFAULTS, setup_of
from encounters.sixten.tuning import tuner
from rules.sixten.dice import Set
from rules.sixten.forecast import Tally, one_more
from rules.sixten.profiles import HouseProfile, Profile
from rules.sixten.tuning.legal_deals import Dealer
from rules.sixten.tuning.lineups import Lineup, newcomer_id
from rules.sixten.tuning.search import Phase
from rules.sixten.tuning.steering import Trial
from scenes.models import Appearance
from tests import house
from tests.table import text_of
from tests.tuning.pages import WISH, begun, ended_with, field
from tests.tuning.scopes import HERO, finished

NEW = newcomer_id(0, 0)


class Ford:
    """Ash against Varr and two extras. Varr is in the next scene too."""

    def __init__(self, table):
        self.table, self.gm = table, table.gm
        self.ash, self.varr = table.pc("Ash", table.ana, **HERO), table.gmc("Varr", hp=4)
        self.scene, self.camp = (table.scene(title, self.varr) for title in ("Ford", "Camp"))
        self.gm.does("add_extras", self.scene, number=2, name="Thug", like="ruffian")
        self.first, self.second = Character.objects.filter(is_extra=True).order_by("pk")

    def pin_by_hand(self, scene, profile):
        self.gm.does("pin", self.table.appearance(scene, self.varr), profile=profile)

    def shown(self, job):
        return self.gm.does("tune_more", self.scene, job=tokens.signed(job, self.scene))

    def offers(self):
        """One with a third Thug, and one without the second."""
        job = begun(self.table, self.scene)
        taken = {str(role.profile) for role in job.search.scope.plan}
        free = [each.value for each in job.search.scope.profiles if each.value not in taken]
        fewer = {self.varr.pk: "the_hulk", self.first.pk: "the_screwup"}
        new = next(each for each in free if each not in (*fewer.values(), "the_chaos"))
        more = fewer | {self.second.pk: "the_chaos", NEW: new}
        return field(
            self.shown(ended_with(job, [Lineup((3,), more), Lineup((1,), fewer)])), "offer"
        )

    def cast(self, scene=None):
        rows = Appearance.of(self.table.campaign).filter(scene=scene or self.scene)
        return {it.character.name: it for it in rows if it.character.is_gmc}

    def plans(self, scene=None):
        return {name: each.plan for name, each in self.cast(scene).items()}


@pytest.fixture
def ford(table, monkeypatch):
    monkeypatch.setattr(tuner, "advance", lambda job: job.but(search=finished(job.search, 60)))
    return Ford(table)


def test_a_batch_is_played_in_a_process_of_its_own_and_changes_nothing(table):
    ford = Ford(table)
    entry, job = table.last_entry, begun(table, ford.scene, difficulty="easy")
    offer = Trial(Lineup((0,), {ford.varr.pk: "the_screwup"}))
    search = job.search.but(phase=Phase.CHECKING, offers=(offer,))
    page = ford.shown(job.but(search=search, seconds=100))
    while token := field(page, "job"):
        page = table.gm.does("tune_more", ford.scene, job=token[0])
    assert "in 20 fresh fights" in text_of(page)
    assert ">95% the party wins" in text_of(page)
    assert "A PC falls <5%" in text_of(page)
    assert "Varr fails the first " in text_of(page)
    assert table.last_entry == entry


def test_the_page_states_each_aim(ford):
    text = ford.gm.reads("tune", ford.scene)
    assert "Easy The party wins 90% or more, and a PC falls in 35% at most." in text
    assert "Close The party wins 60% to 80% of the time." in text
    assert "Thug 2 now" in text


def test_every_offer_keeps_the_pins_here_and_next_door_and_can_be_pinned(ford, table):
    ford.pin_by_hand(ford.camp, "the_hulk")
    ford.gm.does("pin", table.appearance(ford.scene, ford.first), profile="the_smooth")
    offers = field(ford.shown(begun(table, ford.scene, kept=ford.first)), "offer")
    assert len(offers) == 3
    for offer in offers:
        ford.gm.does("pin_offer", ford.scene, offer=offer)
        plans = ford.plans()
        assert len({plan.profile for plan in plans.values() if plan.pinned}) == len(plans)
        assert plans["Thug 1"].profile == "the_smooth"
        assert plans["Varr"].profile != ford.plans(ford.camp)["Varr"].profile == "the_hulk"
        ford.gm.does("undo", table.last_entry)


def test_the_scene_as_pinned_plays_out_exactly_as_the_offer_did(ford, table):
    job = tuner.advance(begun(table, ford.scene, **{f"fewest_{ford.first.pk}": 3}))
    offer = job.search.offers[0]
    page = ford.shown(job.but(search=job.search.but(offers=(offer,))))
    ford.gm.does("pin_offer", ford.scene, offer=field(page, "offer")[0])
    setup, tally = setup_of(expected_in(ford.scene), rested=False, **DEFAULTS), Tally()
    for _ in range(offer.tally.runs):
        tally = one_more(setup, tally)
    assert tally == offer.tally


def test_a_later_scene_that_is_played_first_holds_its_profile_against_this_one(ford, table):
    ford.gm.does("start_scene", ford.camp)
    ford.gm.does("start_encounter", ford.camp, conflict="battle")
    scope = begun(table, ford.scene).search.scope
    open_to_varr = Dealer(scope, (2,)).options[ford.varr.pk]
    assert set(Profile) - set(open_to_varr) == {ford.plans(ford.camp)["Varr"].profile}


def test_house_profiles_and_options_are_searched_with(ford, table):
    deadly = house.add(table, HouseProfile(id="h1", name="Deadly", entries=(Set(6, 7),) * 15))
    house.set_options(table, random_place=True)
    job = begun(table, ford.scene)
    assert deadly in job.search.scope.profiles
    assert "its order cannot be told" in text_of(ford.shown(job))


@pytest.mark.database
def test_pinning_is_one_secret_entry_and_one_undo_takes_all_of_it_back(ford, table):
    ford.pin_by_hand(ford.camp, "the_hulk")
    ford.gm.does("pin", table.appearance(ford.camp, ford.varr))  # unpinned, so it can make way
    before = ford.plans(), ford.plans(ford.camp)
    entries, told = table.campaign.entries.count(), table.log(for_gm=False)
    answer = ford.gm.does("pin_offer", ford.scene, offer=ford.offers()[0])
    assert "dealt 1 other profile again" in answer.json()["message"]
    after = ford.plans(), ford.plans(ford.camp)
    assert list(after[0]) == ["Varr", "Thug 1", "Thug 2", "Thug 3"]
    assert after[0]["Varr"].profile == "the_hulk" != after[1]["Varr"].profile
    assert (table.campaign.entries.count(), table.log(for_gm=False)) == (entries + 1, told)
    assert table.log()[:2] == ["Tuned: a close fight in “Ford”", "The Hulk is pinned for Varr"]
    entry = table.last_entry
    ford.gm.does("undo", entry)
    assert (ford.plans(), ford.plans(ford.camp)) == before
    ford.gm.does("redo", entry)
    assert (ford.plans(), ford.plans(ford.camp)) == after


@pytest.mark.database
def test_a_second_tap_and_a_second_offer_are_refused_until_the_first_is_undone(ford, table):
    more, fewer = ford.offers()
    ford.gm.does("pin_offer", ford.scene, offer=more)
    assert "pinned already" in ford.gm.is_refused("pin_offer", ford.scene, offer=more)
    assert "Undo that first" in ford.gm.is_refused("pin_offer", ford.scene, offer=fewer)
    ford.gm.does("undo", table.last_entry)
    ford.gm.does("pin_offer", ford.scene, offer=fewer)
    assert list(ford.cast()) == ["Varr", "Thug 1"]
    assert not Character.objects.filter(name="Thug 2").exists()


def test_only_the_pins_that_the_gm_made_by_hand_are_kept_unasked(ford):
    ford.gm.does("pin_offer", ford.scene, offer=ford.offers()[1])
    assert ford.gm.get("tune", ford.scene).context["pinned_offer"]
    ford.pin_by_hand(ford.scene, "the_smooth")
    page = ford.gm.get("tune", ford.scene).context
    assert [(it.character.name, kept) for it, kept in page["pins"]] == [
        ("Varr", True),
        ("Thug 1", False),
    ]
    assert page["pinned_offer"] == ""


def test_in_an_open_scene_extras_come_and_go_and_a_new_one_is_as_hidden_as_any_other(ford, table):
    ford.gm.does("mask", table.appearance(ford.scene, ford.second), hidden="on", alias="Shadow")
    ford.gm.does("start_scene", ford.scene)
    more, fewer = ford.offers()
    ford.gm.does("pin_offer", ford.scene, offer=more)
    third = ford.cast()["Thug 3"]
    assert (third.present, third.hidden, third.alias) == (True, True, "Shadow")
    assert "Thug 3" not in table.ana.reads("play") + table.screen.reads("screen")
    assert table.log(for_gm=False)[0] == "“Ford” starts"
    ford.gm.does("undo", table.last_entry)
    ford.gm.does("pin_offer", ford.scene, offer=fewer)
    assert [name for name, each in ford.cast().items() if each.present] == ["Varr", "Thug 1"]


def test_the_table_is_told_who_comes_and_goes_but_not_why(ford, table):
    ford.gm.does("start_scene", ford.scene)
    assert "the table sees any who come or go" in ford.gm.reads("tune", ford.scene)
    lines = ("Added to “Ford”: Thug 3", "Thug 2 leaves “Ford”")
    for offer, line in zip(ford.offers(), lines, strict=True):
        told = table.log(for_gm=False)
        ford.gm.does("pin_offer", ford.scene, offer=offer)
        assert table.log(for_gm=False) == [line, *told]
        assert table.last_entry.kind == "FightTuned"
        ford.gm.does("undo", table.last_entry)


def test_whoever_has_pulled_keeps_the_profile_and_stays(ford, table):
    ford.gm.does("start_scene", ford.scene)
    ford.gm.does("pull", table.appearance(ford.scene, ford.second), stat="action", place=0)
    scope = begun(table, ford.scene).search.scope
    assert scope.settled == scope.extras[0].members[:1] == (ford.second.pk,)


def test_whoever_has_gone_from_an_open_scene_is_named_as_left_out(ford, table):
    ford.gm.does("start_scene", ford.scene)
    for who in (ford.varr, ford.second):
        ford.gm.does("remove_from_cast", table.appearance(ford.scene, who))
    assert "Left out Varr: not in this scene now." in ford.gm.reads("tune", ford.scene)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda it: it.gm.does("start_scene", it.scene), "The scene has started"),
        (lambda it: it.gm.does("skip_scene", it.scene, on="on"), "is skipped"),
        (lambda it: it.table.pc("Bree"), "The cast has changed"),
        (lambda it: it.gm.does("adjust", it.ash, threshold="hp", amount=-1), "sheet or mood"),
        (lambda it: house.set_options(it.table, strict_pulls=True), "The house rules"),
        (lambda it: it.pin_by_hand(it.camp, "the_hulk"), "profiles in or around"),
        (lambda it: it.gm.does("move_scene", it.camp, before=it.scene), "profiles in or around"),
    ],
)
def test_an_offer_is_stale_once_what_it_rests_on_has_changed(ford, change, words):
    offer = ford.offers()[0]
    change(ford)
    response = ford.gm.post("pin_offer", ford.scene, offer=offer)
    assert response.status_code == 409
    assert words in response.json()["message"]
    assert not Character.objects.filter(name="Thug 3").exists()


def test_a_new_name_and_some_xp_make_nothing_stale(ford):
    offer = ford.offers()[0]
    Character.objects.filter(name="Varr").update(name="Dorn")
    ford.gm.does("award", who=[ford.ash.pk], xp=1)
    ford.gm.does("pin_offer", ford.scene, offer=offer)
    assert ford.plans()["Dorn"].profile == "the_hulk"


def test_a_fight_that_has_begun_cannot_be_tuned(ford):
    ford.gm.does("start_scene", ford.scene)
    offer = ford.offers()[0]
    ford.gm.does("start_encounter", ford.scene, conflict="battle")
    assert "only before it begins" in ford.gm.is_refused("pin_offer", ford.scene, offer=offer)
    assert "only before it begins" in ford.gm.is_refused("tune_search", ford.scene, **WISH)
    assert "only before it begins" in ford.gm.reads("tune", ford.scene)


def test_only_an_offer_that_was_made_for_this_scene_is_taken(ford, table):
    offer = ford.offers()[0]
    job = tokens.signed(begun(table, ford.scene), ford.scene)
    for scene, sent in ((ford.scene, f"x{offer}"), (ford.camp, offer), (ford.scene, job)):
        assert "no offer that Countup made" in ford.gm.is_refused("pin_offer", scene, offer=sent)


def test_bad_wishes_are_refused_with_their_cause(ford):
    def refusal(**wish):
        return ford.gm.is_refused("tune_search", ford.scene, **WISH | wish)

    fewest, most = f"fewest_{ford.first.pk}", f"most_{ford.first.pk}"
    assert refusal(rounds=13) == "Give a whole number from 1 to 12."
    assert refusal(difficulty="grim") == "Choose easy, close or desperate."
    assert refusal(**{fewest: 3, most: 2}) == "The most cannot be below the fewest, 3."
    assert "room for only 56 more" in refusal(**{fewest: 60})


def test_when_nothing_reaches_the_aim_it_says_so_and_what_would(ford, table):
    ford.pin_by_hand(ford.scene, "the_hulk")
    job = begun(table, ford.scene, kept=ford.varr, **{f"most_{ford.first.pk}": 2})
    thugs = {ford.first.pk: "the_chaos", ford.second.pk: "the_screwup"}
    idea = Lineup((3,), thugs | {ford.varr.pk: "the_smooth", NEW: "the_hulk"}, health=200, trait=1)
    text = text_of(ford.shown(ended_with(job, [Lineup((2,), thugs)], [idea], wins=95)))
    assert "No deal that Countup tried makes a close fight This would" in text
    assert "Unpin Varr, and use The Smooth. Allow Thug × 3." in text
    assert "Raise the HP of Varr from 4 to 8." in text
    assert "Raise the Deed of Varr and each Thug from 1 to 2." in text
    assert "Misses the aim 95% the party wins" in text
    assert "The aim is 60% to 80%." in text

"""A campaign's home, the idle TV, and the list of campaigns."""

from django.urls import reverse

from campaigns import games
from campaigns.actions import create_campaign
from notes.models import Note
from play.home.story_so_far import excerpt
from scenes.models import GameSession
from tests.schedule.dates import reply, set_date
from tests.table import Person, text_of
from tests.world.pages import page, second_gm, shown


def end_with(table, story, share=True, **more):
    session = GameSession.running(table.campaign)
    table.gm.does("end_session", session, **{"xp": 0} | more)
    session.refresh_from_db()
    table.gm.saves("edit_note", session.recap, text=f"{story}\n\n{session.recap.text}")
    if share:
        table.gm.does("share_note", session.recap, audience="everyone")
    return session.recap


def play_a_scene(table, title="The ford"):
    table.gm.does("end_scene", table.scene(title, start=True))


def test_a_week_later_each_screen_says_where_the_story_stopped_and_when_it_goes_on(either):
    ash = either.pc("Ash", either.ana)
    shown(either, "The bell", "thread", text="- [x] Ask\n- [ ] Go down")
    play_a_scene(either)
    end_with(either, "The ford was lost. %%Varr lives.%%", who=[ash.pk], xp=3)
    set_date(either.gm, teaser="Who rang?")
    for text in (*(it.reads("campaign_home") for it in (either.gm, either.ana)), tv(either)):
        assert "Previously… The ford was lost." in text
        assert all(each in text for each in ("Next game:", "Who rang?", "The bell", "Ash"))
        assert "Varr" not in text
    assert "You have 3 XP to spend" in either.ana.reads("campaign_home")
    assert "3 XP unspent" in either.gm.reads("campaign_home")
    assert "XP" not in either.ben.reads("campaign_home")
    assert "Between game sessions" in either.ana.reads("play")


def tv(table):
    return table.screen.reads("screen")


def test_a_recap_reaches_the_players_and_the_tv_only_once_it_is_shared(table):
    play_a_scene(table)
    end_with(table, "The first night.")
    play_a_scene(table, "The camp")
    recap = end_with(table, "The second night.", share=False)
    assert "The players cannot all read this recap yet" in table.gm.reads("campaign_home")
    for text in (table.ana.reads("campaign_home"), tv(table)):
        assert ("first night" in text, "second night" in text) == (True, False)
    table.gm.does("share_note", recap, audience="everyone")
    assert "second night" in table.ana.reads("campaign_home")
    assert "second night" in tv(table)


def test_with_no_words_of_the_gms_previously_is_how_the_story_ended():
    early = "Much happened here. " * 30
    assert excerpt(f"## A\n\n{early}\n\n## B\n\n[[Ash]] fell.\n\n---\n\n2 XP").endswith(
        "Much happened here. Ash fell."
    )
    assert excerpt("*Lost.*\n\n## A\n\nAsh fell.") == "Lost."
    long_scene = excerpt(f"## A\n\nAsh met Varr. {early}Ash fell.")
    assert long_scene.startswith("Ash met Varr. … Much")
    assert long_scene.endswith("here. Ash fell.")


def test_undoing_the_end_brings_the_game_session_back(table):
    table.pc("Ash", table.ana)
    play_a_scene(table)
    table.gm.does("end_session", GameSession.running(table.campaign), xp=0)
    table.gm.does("undo", table.last_entry)
    assert "Game session 1 is under way" in table.ana.reads("campaign_home")
    assert "Between game sessions" not in table.ana.reads("play") + tv(table)


def test_a_scene_that_was_left_open_waits_until_a_gm_takes_it_up(either):
    either.pc("Ash", either.ana)
    bree = either.pc("Bree", either.ben)
    either.scene("The ford", start=True)
    end_with(either, "Mist.")
    reply(either.ben, set_date(either.gm), "no")
    assert "We stopped in the middle of The ford" in either.ana.reads("campaign_home")
    assert "Previously… Mist." in tv(either)
    assert either.gm.does("take_up_play").json()["message"].endswith(f"said: {bree}.")
    assert "gone on already" in second_gm(either).is_refused("take_up_play")
    assert "Previously" not in tv(either)
    assert "Game session 2 is under way" in either.ana.reads("campaign_home")


def test_a_handout_is_new_until_it_is_read(table):
    table.pc("Ash", table.ana)
    writ = page(table, "The writ", "handout")
    table.gm.does("show", kind="note", which=writ)
    assert "New for you The writ" in table.ana.reads("campaign_home")
    table.ana.does("read_all_shown")
    assert "New for you" not in table.ana.reads("campaign_home")


def test_a_player_gets_neither_a_secret_thread_nor_a_secret_step(table):
    page(table, "The traitor", "thread", text="- [ ] Strike")
    shown(table, "The bell", "thread", text="%%\n- [ ] Ring\n%%\n- [ ] Ask")
    assert "The bell Next: Ask" in table.ana.reads("campaign_home")
    assert "traitor" not in table.ana.reads("campaign_home") + tv(table)
    assert "The traitor Secret" in table.gm.reads("campaign_home")


def test_the_gm_is_told_what_is_unprepared(table):
    gm = table.gm
    assert "No scene is planned" in gm.reads("campaign_home")
    table.pc("Ash", table.ana)
    scene = table.scene("The ford")
    assert "The ford Nothing is written." in gm.reads("campaign_home")
    assert "Ben has no character" in gm.reads("campaign_home")
    assert "ford" not in table.ana.reads("campaign_home")
    table.pc("Bree", table.ben)
    gm.saves("edit_scene", scene, notes="Mist.")
    assert "Every planned scene has its text and its cast." in gm.reads("campaign_home")


def test_the_list_leads_with_the_campaign_last_played_and_ends_with_the_samples(table):
    user = table.gm.seat.user
    create_campaign(user, "Unplayed")
    create_campaign(user, "A sample", is_sample=True)
    play_a_scene(table)
    text = text_of(table.gm.client.get(reverse("home")))
    places = [text.index(each) for each in (table.campaign.name, "Unplayed", "A sample")]
    assert places == sorted(places)
    assert "Last played" in text[places[0] : places[1]]
    assert "Not played yet" in text[places[1] : places[2]]


def test_the_list_leads_to_play_on_the_night_and_to_the_home_afterwards(table):
    def leads_to(name):
        return f'href="{table.ana.url(name)}"' in table.ana.client.get(reverse("home")).text

    play_a_scene(table)
    assert leads_to("play")
    end_with(table, "Over.")
    assert leads_to("campaign_home")


def test_the_sample_has_a_story_to_come_back_to(table):
    user = table.gm.seat.user
    campaign = games.installed["sixten"].sample.add(user)
    assert campaign.is_sample
    assert "Previously… Captain Varr showed" in Person(campaign, user).reads("campaign_home")
    assert Note.objects.get(title="Recap of game session 1").text.count("## Market day") == 1


def test_a_mood_has_its_own_colour(table):
    table.gm.does("force_mood", table.pc("Ash", table.ana), mood="enraged")
    assert b'class="chip mood enraged">Enraged' in table.ana.get("campaign_home").content

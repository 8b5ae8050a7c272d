import html
import re


def tabs(response):
    """Each link's words, with a star if it is the current one."""
    nav = re.search(r'<nav aria-label="Campaign">(.*?)</nav>', response.text, re.S)[1]
    return [
        " ".join(html.unescape(re.sub("<[^>]+>", " ", words)).split())
        + ("*" if 'aria-current="page"' in attributes else "")
        for attributes, words in re.findall("<a ([^>]*)>(.*?)</a>", nav, re.S)
    ]


REST = ["World", "Journal", "Rules", "Search", "TV", "Table", "All campaigns"]
PLAYERS = [*REST[:2], "Whispers", *REST[2:]]


def test_the_gm_has_the_scenes(either):
    assert tabs(either.gm.get("scenes")) == ["Home", "Play", "Scenes*", "People", *REST]


def test_a_player_has_a_sheet_by_its_name(either):
    ana = either.ana
    assert tabs(ana.get("play")) == ["Home", "Play*", "Sheet", "People", *PLAYERS]
    ash = either.pc("Ash", ana)
    assert tabs(ana.get("character", ash)) == ["Home", "Play", "Ash sheet*", "People", *PLAYERS]
    assert tabs(ana.get("characters")) == ["Home", "Play", "Ash sheet", "People*", *PLAYERS]


def test_view_as_has_the_players_tabs_and_the_usual_emblems(table):
    ash = table.pc("Ash", table.ana)
    response = table.gm.client.get(f"/as/{table.ana.seat.pk}{ash.get_absolute_url()}")
    assert tabs(response)[:3] == ["Home", "Play", "Ash sheet*"]
    assert f'href="/as/{table.ana.seat.pk}{table.ana.url("notes")}"' in response.text
    assert 'src="/emblems/shield/' in response.text


def test_a_players_play_page_goes_without_the_styles_of_long_texts(either):
    assert "css/notes." not in either.ana.get("play").text
    assert "css/notes." in either.gm.get("play").text

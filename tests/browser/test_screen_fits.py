"""A fight on the shared screen, from 2 fighters to 60, drawn from plain data with no server."""

from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

from django.template.loader import render_to_string

from campaigns.models import Campaign, Seat
from encounters.moments import BeatMoments, Face, HealthBar, Moment, MomentKind, Reason, ShownDie
from play.fight_screen.endings import Result, ending
from play.fight_screen.middle import Chooser, Opening
from play.fight_screen.page import fight_screen
from play.fight_screen.rows import FighterRow, RowChip, RowHealth
from play.scene_setting import SceneSetting
from play.sixten.screen_count import Count, CountColumn, Token, Tokens
from tests.accessibility.page_viewer import PageViewer

FAULTS = (Path(__file__).parent / "screen_faults.js").read_text("utf-8")
# It is taken away again before it is painted, which is slow with no graphics card.
LOOK = f"""async (html) => {{
  const page = new DOMParser().parseFromString(html, "text/html");
  await Promise.all([...document.fonts].map((font) => font.load()));
  live.innerHTML = page.getElementById("live").innerHTML;
  const findFaults = {FAULTS};
  const members = [...live.querySelectorAll(".member")].map((each) => [each.id, each.innerText]);
  const found = [findFaults(), Object.fromEntries(members)];
  live.replaceChildren();
  return found;
}}"""
SETTING = SceneSetting("Ambush at the salt ford", "/ford", True, None, "", "18:30", "", "sun")
NAMES = ["Isolt", "Bartholomew", "Maximiliana Wolfenbüttel", "Hob"]
CHIPS = tuple(map(RowChip, ["Grappled −1d10", "3 dodge", "Disarmed", "Enraged", "Mounted"]))
HP = HealthBar("hp", "Hit Points", "HP", 28, 34, 40)
BARS = (HP, replace(HP, kind="skep", unit="Skep"), replace(HP, kind="eq", unit="Eq"))
WORD = HealthBar("hp", "Hit Points", "HP", 1, 2, 3, False, "Badly hurt", "Hurt", True)
REASONS = (Reason("6", "on the d6", "d6"), Reason("+2", "for Hate"), Reason("−2", "armor"))
STOP = "Next, a collision for Isolt and Bartholomew. The GM decides."
CROWDS = [(1, 1), (4, 5), (7, 10), (5, 20), (4, 56), (30, 30)]


def rows_of(pcs, foes):
    for place in range(pcs):
        face = Face(place + 1, NAMES[place % 4], "party")
        yield FighterRow(face, (RowHealth(BARS[: place % 3 + 1]),), CHIPS, is_ready=True)
    for place in range(foes):
        kind = "Raider" if place % 3 else "Crossbowman of the Salt Guild"
        face = Face(100 + place, f"{kind} {place + 1}", "foes")
        yield FighterRow(face, (RowHealth((HP if place % 2 else WORD,)),), CHIPS[place % 5 :])


def middles(rows):
    """Players choosing, a blow, all that one beat can hold, and the end."""
    faces = [row.face for row in rows]
    choosers = tuple(Chooser(face, "Building sets", False) for face in faces if face.id < 100)
    blow = Moment(
        kind=MomentKind.HIT,
        headline="Isolt hits Raider 2",
        figure="12",
        unit="damage",
        actor=faces[0],
        target=faces[-1],
        dice=(ShownDie("d6", 6), ShownDie("d10", 10)),
        reasons=REASONS,
        change=HP,
        ribbon="A perfect 6/10",
    )
    wordy = replace(blow, headline="Maximiliana Wolfenbütte… hits Crossbowman of the … 12")
    full = BeatMoments((replace(wordy, reasons=REASONS * 2), wordy, wordy, wordy), 1)
    results = [Result(face, "" if face.id < 100 else "Fell") for face in faces]
    yield {"opening": Opening("Waiting for Isolt, Bartholomew, Hob and 9 more", choosers=choosers)}
    yield {"beats": [BeatMoments((blow,), 1)]}
    yield {"beats": [full], "stops": [STOP], "news": ["Isolt decides what becomes of Raider 2"]}
    yield {"ending": ending("Battle", 3, results)}


def page_of(rows, middle):
    given = {"opening": Opening("Everyone has chosen"), **middle}
    fight = fight_screen(setting=SETTING, round_name="Round 12", round_key="1", rows=rows, **given)
    tokens = Tokens((Token(rows[0].face, 6, False, ""),) * 2, 12, 0, None)
    count = Count([CountColumn(d10, [tokens]) for d10 in range(1, 11)], 0, 99)
    seat = Seat(campaign=Campaign(pk=1))
    values = {"fight": fight, "count": count, "campaign": seat.campaign, "seat": seat}
    values["region"] = render_to_string("play/sixten/screen.html", values)
    values["page"] = {"styles": ["css/screen.css"]}
    return SimpleNamespace(path="/", html=render_to_string("play/screen_shell.html", values))


def test_nothing_is_small_or_cut_off_and_no_name_loses_its_number(browser, monkeypatch):
    monkeypatch.setattr("showing.contents.on_screen", lambda campaign: None)
    crowds = [list(rows_of(pcs, foes)) for pcs, foes in CROWDS]
    pages = [(rows, page_of(rows, middle)) for rows in crowds for middle in middles(rows)]
    viewer = PageViewer(browser)
    viewer.show(pages[0][1])
    for size in ((1920, 1080), (1280, 720)):
        viewer.become(size, "dark")
        for rows, page in pages:
            faults, members = viewer.tab.evaluate(LOOK, page.html)
            assert faults == [], f"{len(rows)} fighters at {size}"
            assert len(members) == len(rows)
            assert all(row.number in members[f"member-{row.face.id}"] for row in rows)

"""Playing a kept campaign onward, by the routes and buttons that the first release has too.

It runs unchanged in a checkout of that release, which is how `kept/onward-1.json` was made. So it
imports nothing that has moved since, and reads its figures from the campaign's export.
"""

import io
import json
from html.parser import HTMLParser
from pathlib import Path
from zipfile import ZipFile

from django.urls import resolve

from characters.models import Character
from scenes.models import Scene


class Buttons(HTMLParser):
    """The words of each button on a page, and where and what it posts."""

    def __init__(self, page):
        super().__init__()
        self.found, self.form, self.hidden, self.words = [], None, {}, []
        self.feed(page.content.decode())

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        sent = {given["name"]: given.get("value", "")} if "name" in given else {}
        if tag == "form":
            self.form, self.hidden = given.get("hx-post"), {}
        elif tag == "input" and (given.get("type") == "hidden" or "checked" in given):
            self.hidden |= {
                name: value or "on" * ("checked" in given) for name, value in sent.items()
            }
        elif tag == "button" and "disabled" not in given:
            self.words = []
            sent |= json.loads(given.get("hx-vals", "{}"))
            submits = None if given.get("type") == "button" else self.form
            if url := given.get("hx-post", submits):
                self.found.append((self.words, url, self.hidden, sent))

    def handle_endtag(self, tag):
        if tag == "form":
            self.form, self.hidden = None, {}
        elif tag == "button":
            self.words = []

    def handle_data(self, data):
        self.words += data.split()

    def first(self, *wanted):
        for route, start in wanted:
            for words, url, hidden, sent in self.found:
                is_named = " ".join(words).startswith(start) or start in sent
                if resolve(url).url_name == route and is_named:
                    return url, hidden | sent
        raise AssertionError([(" ".join(words), url) for words, url, *_ in self.found])


class Evening:
    """The GM plays for everyone, with seeded dice."""

    FIGHT = ()  # each button's route and its first words or name, the most urgent first

    def __init__(self, gm, dice):
        self.gm, self.dice = gm, dice
        self.cast = Character.objects.filter(campaign=gm.campaign)
        self.scenes = Scene.objects.filter(campaign=gm.campaign).order_by("position")

    def play(self):
        """For each part, a line for each throw or blow, and then for each sheet that changed."""
        parts = {
            "fight": self.fight,
            "scene's end": lambda: self.gm.does("end_scene", self.scenes.get(status="open")),
            "rolls": self.roll,
            "next scene": lambda: self.gm.does(
                "start_scene", self.scenes.filter(status="planned")[0]
            ),
            "XP": self.spend,
        }
        figures, (old_events, old_sheets) = {}, self.read()
        for part, play in parts.items():
            self.dice.seed(f"Onward: {part}")  # so that a difference in one part does not spread
            play()
            events, sheets = self.read()
            changed = [new for old, new in zip(old_sheets, sheets, strict=True) if old != new]
            figures[part] = events[len(old_events) :] + changed
            old_events, old_sheets = events, sheets
        return figures

    def read(self):
        with ZipFile(io.BytesIO(self.gm.get("export_campaign").getvalue())) as archive:
            tables = {
                Path(name).stem: [json.loads(line) for line in archive.read(name).splitlines()]
                for name in archive.namelist()
                if name.endswith(".jsonl")
            }
        names = dict(enumerate((row["name"] for row in tables["character"]), 1))
        present = {row["character"]: row for row in tables["appearance"] if row["present"]}
        sheets = [
            f"{row['name']}: {self.sheet(row['sheet'], present.get(number))}"
            for number, row in enumerate(tables["character"], 1)
        ]
        return list(self.events(tables, names)), sheets

    def press(self, *wanted):
        """The first of these buttons that Play has."""
        url, data = Buttons(self.gm.get("play")).first(*wanted)
        if "deed" in data:
            data["last"] = "on"  # one action a turn
        answer = self.gm.client.post(url, data, headers={"HX-Request": "true"})
        assert answer.status_code in (200, 204), answer.content.decode()
        return resolve(url).url_name

    def fight(self):
        for _ in range(400):
            if self.press(("end_encounter", "End it"), *self.FIGHT) == "end_encounter":
                return
        raise AssertionError("The fight does not end.")

    def spend(self):
        living = [each.pk for each in self.cast.filter(is_gmc=False) if not each.sheet.fate]
        self.gm.does("award", who=living, xp=9)
        for name, what in self.PURCHASES:
            buyer = self.cast.get(name=name)
            self.gm.does("buy", buyer, what=what, xp=buyer.sheet.xp)


def pair(dice):
    return f"{dice['d6']}/{dice['d10']}" if dice else "F"


class SixtenEvening(Evening):
    FIGHT = (("count_on", "defaults"), ("next_round", ""), ("play_defaults", ""))
    PURCHASES = (("Isolt", "skill:grace"), ("Bram", "skill:battle"))

    def roll(self):
        for name, task, target in (
            ("Oona", "first_aid", "Bram"),
            ("Keth", "notice", None),
            ("Isolt", "climb", None),
            ("Bram", "persuade", "Keth"),
            ("Oona", "argue", "Isolt"),
        ):
            data = {"target": self.cast.get(name=target)} if target else {}
            answer = self.gm.does("roll_task", self.cast.get(name=name), task, **data)
            self.gm.does("use_check", answer["HX-Redirect"].split("/")[-2])

    def events(self, tables, names):
        pulls = [each["data"]["pulls"] for each in tables["entry"] if each["kind"] == "Pulled"]
        for row, pulled in zip(tables["round"], pulls, strict=True):
            for who, _, sets in pulled:
                yield f"{names[who]} pulls {' '.join(map(pair, sets))}"
            for outcome in (each for beat in row["count"]["beats"] for each in beat["outcomes"]):
                act, shifts = outcome["act"], outcome.get("shifts", ())
                blow = f"{pair(act['set'])} {names[act['owner']]} on {names.get(act.get('target'))}"
                points = [f"{each['before']} to {each['after']}" for each in shifts]
                yield ", ".join([blow, outcome["result"], *points])

    def sheet(self, sheet, appearance):
        words = [f"{key} {each['now']}/{each['most']}" for key, each in sheet["thresholds"].items()]
        words += [sheet["mood"], *(each["kind"] for each in sheet["conditions"])]
        if "xp" in sheet:
            words += [f"{sheet['xp']} XP", *(f"{k} {v}" for k, v in sheet["skills"].items())]
        elif appearance:
            words.append(f"{appearance['plan']['profile']} at {appearance['visit']['place']}")
        return ", ".join(words)


class StepEvening(Evening):
    FIGHT = (
        ("defend", ""),
        ("push_combat", "Skip declaring"),
        ("push_combat", "Play the GMCs"),
        ("act", "Attack"),
        ("act", "Load"),
        ("act", "End turn"),
        ("push_combat", "Next round"),
    )
    PURCHASES = (("Hadda", "Lore 1"), ("Gorm", "Climbing 2"))

    def roll(self):
        for name, trait, difficulty in (
            ("Hadda", "Notice", 6),
            ("Wren", "Stealth", 8),
            ("Ysolde", "Lore", 10),
            ("Gorm", "Lore", 4),
        ):
            self.gm.does("roll_own", self.cast.get(name=name), trait=trait, difficulty=difficulty)

    def events(self, tables, names):
        for row in tables["entry"]:
            event = row["data"].get("event") or row["data"]
            if thrown := list(throws(event)):
                who = " on ".join(
                    names[event[key]] for key in ("character", "target") if event.get(key)
                )
                said = [str(event[key]) for key in ("difficulty", "result") if key in event]
                yield ", ".join([f"{event.get('type', row['kind'])} {who}".strip(), *thrown, *said])

    def sheet(self, sheet, appearance):
        words = [f"{sheet['wounds']} Wounds", f"reeling {sheet['reeling']}", f"{sheet['xp']} XP"]
        words += [each["name"] for each in sheet["conditions"]]
        words += [f"{each['name']} {each['rating']}" for each in sheet["skills"]]
        if appearance:
            words.append("present")
        return ", ".join(words)


def throws(value):
    """Each throw of Step dice anywhere in an event, as "d8=3 d6=6 +2"."""
    if isinstance(value, dict) and "faces" in value:
        dice = [f"d{die}={face}" for die, face in zip(value["dice"], value["faces"], strict=True)]
        yield " ".join(dice + [f"+{each}" for each in value["bonus"]])
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from throws(each)

"""The examples of docs/api.md, run in order."""

import json
import re
import shlex
from argparse import ArgumentParser
from pathlib import Path

import pytest
from django.test import Client

from campaigns import actions as campaigns
from tests.api.callers import CAMPAIGN, ROOT, bot, operations

PAGE = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")


def curl(command):
    options = ArgumentParser()
    options.add_argument("address")
    options.add_argument("-H", action="append")
    options.add_argument("-X")
    options.add_argument("--json", default="")
    given = options.parse_args(shlex.split(command))
    method = given.X or ("POST" if given.json else "GET")
    headers = dict(each.split(": ") for each in given.H)
    return Client().generic(method, given.address, given.json, "application/json", headers=headers)


def cut_to(shown, answer):
    """The answer, with only the fields that the page shows."""
    if isinstance(shown, dict) and isinstance(answer, dict):
        return {key: cut_to(shown[key], answer[key]) for key in shown if key in answer}
    if isinstance(shown, list) and len(shown) == len(answer):
        return list(map(cut_to, shown, answer))
    return answer


@pytest.mark.only("sqlite")  # where ids start from 1
def test_the_examples_answer_as_the_page_says(table, dice):
    campaigns.rename_campaign(table.gm.seat, "The Salt Road")
    table.pc("Ash", table.ana)
    table.gmc("Brute")
    table.battle(Brute="the_hulk")
    token = bot(table.gm).token
    dice.will_show(3, 5)
    examples = re.findall(r"^\$ curl (.*)\n(.*)", PAGE, re.MULTILINE)
    assert len(examples) == PAGE.count("curl -") > 10
    for command, printed in examples:
        answer = curl(command.replace("$TOKEN", token).replace("$API", ROOT)).json()
        shown = json.loads(printed)
        assert cut_to(shown, answer) == shown, command


def test_the_page_lists_every_address(db):
    inside = {path.removeprefix(CAMPAIGN) for _, path in operations().values()}
    addresses = {re.sub(r"{\w+}", "{id}", path) for path in inside - {"", f"{ROOT}/campaigns"}}
    table = PAGE.partition("## Addresses")[2].partition("## ")[0]
    assert set(re.findall(r"`(/(?!api)[^`]+)`", table)) == addresses

"""Searches through the pages, without the wait."""

import re

from encounters.forecast import tokens
from encounters.sixten.tuning.tuner import Job
from rules.sixten.forecast import Tally
from rules.sixten.tuning.search import Phase
from rules.sixten.tuning.steering import Trial

WISH = {"difficulty": "close", "conflict": "battle", "party": "spread", "others": "spread"}


def field(response, name):
    return re.findall(rf'name="{name}" value="([^"]+)"', response.content.decode())


def begun(table, scene, **wish):
    [token] = field(table.gm.does("tune_search", scene, **WISH | wish), "job")
    return tokens.unsigned(token, Job, scene, "")


def ended_with(job, offers, ideas=(), wins=70):
    """As if the search had come up with these lineups."""

    def trials(lineups, wins):
        return tuple(Trial(each, Tally(100, wins, rounds={4: 100})) for each in lineups)

    found = {"offers": trials(offers, wins), "ideas": trials(ideas, 70)}
    return job.but(search=job.search.but(phase=Phase.DONE, **found))

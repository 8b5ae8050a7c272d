"""`python -m tests.tuning.measure` times real searches, and checks their offers on other dice.

It takes about ten minutes, and gives the figures in docs/forecast.md.
"""

import os
from random import Random

import django
from django.core.management import call_command

RECHECKS = 1000
# The scene, the difficulty, the rounds, and whether the start is frightening.
ASKED = [
    ("Ambush at the salt ford", "easy", 3, False),
    ("Ambush at the salt ford", "close", 4, False),
    ("Ambush at the salt ford", "close", 4, True),
    ("Ambush at the salt ford", "desperate", 5, True),
    ("Ambush at the salt ford", "close", 8, False),
    ("Varr’s camp", "easy", 3, False),
    ("Varr’s camp", "close", 4, False),
    ("Varr’s camp", "desperate", 4, True),
    ("Three soldiers", "easy", 3, False),
    ("Three soldiers", "close", 4, True),
    ("Three soldiers", "desperate", None, False),
    ("Three soldiers", "desperate", 2, False),
    ("Twelve rabble", "easy", 4, False),
    ("Twelve rabble", "close", 5, False),
    ("One veteran", "easy", 2, False),
    ("One veteran", "close", 4, False),
]
CASTS = {
    "Three soldiers": (3, "soldier"),
    "Twelve rabble": (12, "rabble"),
    "One veteran": (1, "veteran"),
}


def scenes():
    """The sample's, and a few more for its party. The veteran is no extra, so stays alone."""
    from accounts.models import User
    from archives.sixten.sample import add_sample
    from campaigns.models import Seat
    from characters.models import Character
    from scenes.actions import casting, extras, planning
    from scenes.models import Scene

    campaign = add_sample(User.objects.create(username="gm", is_gm=True))
    gm = Seat.objects.get(campaign=campaign)
    for title, (number, like) in CASTS.items():
        order = extras.ExtrasRequest(number, "", like, casting.Entrance())
        extras.add(gm, planning.add_scene(gm, title), order)
    Character.objects.filter(name="Veteran 1").update(name="Dorn")
    return {scene.title: scene for scene in Scene.objects.all()}


def measure(scene, difficulty, rounds, frightening):
    from encounters.forecast.cast import expected_in
    from encounters.sixten.tuning import tuner
    from encounters.sixten.tuning.scope import scope_of
    from rules.sixten import forecast
    from rules.sixten.tuning import aims, lineups
    from rules.sixten.tuning.search import Phase, Search

    cast = expected_in(scene)
    aim = aims.Aim(aims.Difficulty(difficulty), rounds, frightening)
    wish = tuner.Wish(aim, kept=tuple(each.character_id for each in cast.fighting))
    job = tuner.Job(wish, (), Search(scope_of(cast, wish), aim, "measure"))
    while job.search.phase is not Phase.DONE:
        job = tuner.advance(job)
    search = job.search
    offers = [each for each in search.offers if aims.is_met(aim, each.tally)]
    ideas = [each for each in search.ideas if aims.is_met(aim, each.tally)]
    line = f"{scene}, {aim}: {job.seconds:.0f} s, {search.fights_played} fights"
    line += f", {len(offers)} offers and {len(ideas)} ideas meet it"
    if offers or ideas:
        first = (offers or ideas)[0]
        scope = search.scope if offers else lineups.widened(search.scope)
        setup, dice, tally = (
            lineups.setup_of(scope, first.lineup),
            Random("again"),
            forecast.Tally(),
        )
        for _ in range(RECHECKS):
            tally = forecast.one_more(setup, tally, dice)
        line += f"; the first won {first.tally.wins / first.tally.runs:.0%} of {first.tally.runs}"
        line += f", then {tally.wins / RECHECKS:.0%}, and held: {aims.is_met(aim, tally)}"
    return line


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    call_command("migrate", verbosity=0)
    by_title = scenes()
    for title, *aim in ASKED:
        print(measure(by_title[title], *aim), flush=True)

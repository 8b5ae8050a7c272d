"""What a release made importable stays so, and takes the same arguments.

`interface-1.txt` lists every public module, name and method of the first release, each with its
arguments. An `=` follows one that may be left out.
"""

import re
import subprocess
import sys
import warnings
from functools import reduce
from importlib import import_module
from inspect import Parameter, signature
from pathlib import Path
from unittest import mock

import pytest

from campaigns import extensions, randomness
from campaigns.history.transaction import CampaignTransaction, write
from old_names.table import MOVED
from scenes.models import Appearance
from scenes.sixten.dealer import Deadlock, Remedy

ROOT = Path(__file__).parents[2]
RELEASED = [
    re.fullmatch(r"([\w.]+)(?::([\w.]+))?(?:\((.*)\))?", line).groups()
    for line in Path(__file__).with_name("interface-1.txt").read_text().splitlines()
]

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


def old(module, name=None):
    return reduce(getattr, name.split(".") if name else [], import_module(module))


def test_every_released_name_can_be_imported():
    found = [old(module, name) for module, name, _ in RELEASED]
    assert len(found) > 3000


def takes(function, released):
    """Whether each call that the released arguments allowed is still understood."""
    parameters = list(signature(function).parameters.values())
    renamed = getattr(
        function.__init__ if isinstance(function, type) else function, "old_keywords", {}
    )
    words = released.split(",") if released else []
    # A released argument that goes only by keyword can be listed after new ones.
    by_keyword = {each.name: each for each in parameters if each.kind is Parameter.KEYWORD_ONLY}
    for place, word in enumerate(words):
        if parameter := by_keyword.get(word.strip("=")):
            parameters.remove(parameter)
            parameters.insert(place, parameter)
    for word, parameter in zip(words, parameters, strict=False):
        name = word.strip("*=")
        is_same = word.startswith(("*", "self")) or parameter.name in (name, renamed.get(name))
        if not is_same or (word.endswith("=") and parameter.default is Parameter.empty):
            return False
    added = parameters[len(words) :]
    return len(parameters) >= len(words) and all(
        each.default is not Parameter.empty for each in added
    )


def test_every_released_function_method_and_class_takes_the_arguments_that_it_took():
    broken = [
        f"{module}:{name}"
        for module, name, arguments in RELEASED
        if arguments is not None and not takes(old(module, name), arguments)
    ]
    assert broken == []


def test_every_name_in_the_table_warns_and_says_where_it_went():
    for name, new in MOVED.items():
        module, _, attribute = name.partition(":")
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            if not attribute:
                sys.modules.pop(module, None)
            old(module, attribute)
        assert f"{name} is now {new}.".replace(":", ".") in [str(each.message) for each in caught]


def test_the_warning_points_at_the_program_and_the_rules_still_need_no_django():
    program = "import sys\nfrom rules.colouring import MAX_FAILURES\nprint('django' in sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True, check=True
    )
    assert done.stdout == "False\n"
    assert done.stderr.startswith("<string>:2: DeprecationWarning: rules.colouring is now rules.")


def test_an_old_name_is_the_very_thing_that_has_the_new_one():
    assert old("campaigns.door", "Door") is CampaignTransaction
    assert old("campaigns.door", "write") is write
    assert old("campaigns.door", "checks") is extensions.checks
    assert old("campaigns.log", "namers") is extensions.row_names


def test_a_name_that_never_was_is_still_an_error():
    with pytest.raises(ImportError):
        from campaigns.door import Window
    with pytest.raises(ImportError):
        from campaigns.models import Window  # noqa: F401


def test_a_star_import_gives_the_old_names():
    names = {}
    exec("from campaigns.door import *\nfrom campaigns.models import *", names)
    assert {"Door", "write", "dice", "Entry", "Campaign"} <= names.keys()


def test_what_is_patched_under_an_old_name_takes_effect_and_is_put_back():
    usual = randomness.dice
    with mock.patch("campaigns.door.dice", "loaded"):
        assert randomness.dice == "loaded"
    assert randomness.dice is usual


def test_an_action_still_takes_remedies(table):
    varr = table.gmc("Varr")
    first, between, last = (table.scene(title, varr) for title in "ABC")
    for scene, profile in ((first, "the_hulk"), (between, "the_smooth"), (last, "the_hulk")):
        table.gm.does("pin", table.appearance(scene, varr), profile=profile)
    delete_scene = old("scenes.planning", "delete_scene")
    with pytest.raises(Deadlock):
        delete_scene(table.gm.seat, between, ())
    delete_scene(table.gm.seat, between, remedies=[Remedy(last.pk, varr.pk)])
    assert not Appearance.objects.get(scene=last, character=varr).plan.pinned


def test_the_three_adapters_of_a_game_still_answer(table, rf):
    ash, campaign = table.pc("Ash"), table.campaign
    scene = table.scene("The ford", start=True)
    assert old("characters.games", "of")(campaign).stat_line(ash.sheet).startswith("Battle")
    with write(table.gm.seat) as transaction:
        course = old("scenes.games", "of")(campaign)
        assert course.enter(transaction, table.appearance(scene, ash)).character == ash.pk
        transaction.undoable = False
        old("scenes.games", "recheck")(door=transaction)
    template, context = old("play.games", "of")(campaign).gm(rf.get("/"), table.gm.seat)
    assert (template, context["scene"]) == ("sixten/gm_scene", scene)
    assert old("play.sixten.gm", "view")(rf.get("/"), table.gm.seat)[0] == template
    assert campaign.has_moods
    varr = table.appearance(table.scene("The camp", gmc := table.gmc("Varr")), gmc)
    assert course.block(varr, campaign)["traits"].startswith("Deed 1")


def test_a_log_event_with_no_kind_is_stored_under_its_name():
    with mock.patch.dict(extensions.event_types), pytest.warns(DeprecationWarning, match="kind"):

        class Sneezed(old("campaigns.log", "Record"), frozen=True):
            pass

    assert Sneezed.kind == "Sneezed"

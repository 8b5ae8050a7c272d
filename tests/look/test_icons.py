"""static/icons/ holds the icons that are used, and no others."""

import re

from django.apps import apps
from django.conf import settings

from notes import icons

SHIPPED = {path.stem for path in (settings.ASSETS / "static" / "icons").iterdir()}
OFFERED = {*icons.CHOICES, *icons.OF_KIND.values(), *icons.OF_ENDED_THREAD.values()}


def texts(folder, pattern):
    return [path.read_text(encoding="utf-8") for path in folder.rglob(pattern)]


def named_in_templates():
    source = "".join(texts(settings.ASSETS / "templates", "*.html"))
    tags = re.findall(r"{% icon (.*?) %}", source) + re.findall(r'icon\w*=("[^"]*")', source)
    quoted = [each for tag in tags for each in re.findall(r"""["']([a-z0-9,-]+)["']""", tag)]
    return {name for each in quoted for name in each.split(",")}


def named_in_code():
    """Any string that could be one, since a template can be handed a name."""
    folders = [settings.ASSETS / app.name for app in apps.get_app_configs()]
    sources = [text for folder in folders for text in texts(folder, "*.py")]
    return set(re.findall(r'"([a-z0-9-]+)"', "".join(sources)))


def test_every_icon_that_is_used_is_there():
    assert (named_in_templates() | OFFERED) - SHIPPED == set()


def test_every_icon_that_is_there_is_used():
    assert SHIPPED - named_in_templates() - named_in_code() == set()

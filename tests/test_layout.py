"""Where things are, which import-linter cannot see."""

import re
from pathlib import Path

from django.urls import URLResolver, get_resolver

from campaigns import games

ROOT = Path(__file__).parent.parent


def views(patterns):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from views(pattern.url_patterns)
        else:
            yield pattern.callback


def test_every_view_is_in_a_module_or_package_called_views():
    routed = list(views(get_resolver().url_patterns))
    chosen = [view for game in games.installed.values() for view in vars(game.views).values()]
    homes = {view.__module__ for view in routed + chosen}
    assert {home for home in homes if "views" not in home.split(".")} == {"campaigns.web.routes"}


def test_no_shared_template_names_a_game():
    names_a_game = re.compile(r"""sixten|\bstep/|== .step|load [^%]*\bstep\b|has_moods|\.game ==""")
    shared = [
        path
        for path in (ROOT / "templates").rglob("*.html")
        if not games.installed.keys() & set(path.relative_to(ROOT).parts)
    ]
    assert len(shared) > 50
    assert [path.name for path in shared if names_a_game.search(path.read_text("utf-8"))] == []

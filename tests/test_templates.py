"""djlint checks the layout of templates, but leaves alone a line that it cannot break safely."""

from django.conf import settings

LONG_LINE = 140
MOST_LONG_LINES = 30


def test_few_lines_of_a_template_are_long():
    folder = settings.ASSETS / "templates"
    long_lines = [
        f"{path.relative_to(folder)}:{number}"
        for path in sorted(folder.rglob("*.html"))
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), start=1)
        if len(line) > LONG_LINE
    ]
    assert len(long_lines) <= MOST_LONG_LINES, long_lines

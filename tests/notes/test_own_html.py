"""A text may hold harmless HTML, and can never pass for the page round it."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from notes import markup
from tests.notes.test_passages import SecretWords


def html(text):
    return markup.render(text, lambda name, _: f"({name})", True).replace("&#10;", "")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a<br>b H<sub>2</sub>O <U>c</U>", "<p>a<br>b H<sub>2</sub>O <u>c</u></p>"),
        (
            "<center>[[Varr]] **a**</center>",
            '<div class="align-center">(Varr) <strong>a</strong></div>',
        ),
        (
            "<details open><summary>a</summary>\n\nb\n\n</details>",
            '<details open=""><summary>a</summary><p>b</p></details>',
        ),
        (
            "<table>\n<tr><td colspan=2>a<td>b</tr>\n</table>",
            '<table><tbody><tr><td colspan="2">a</td><td>b</td></tr></tbody></table>',
        ),
        ("Dear <name>, <i>Ash</i>", "<p>Dear &lt;name&gt;, <i>Ash</i></p>"),
        ("Lay the <table>, a<b and c>d", "<p>Lay the &lt;table&gt;, a&lt;b and c&gt;d</p>"),
        ("a <!-- b --> c", "<p>a  c</p>"),
        ("<script>a</script>", "<p>&lt;script&gt;a&lt;/script&gt;</p>"),
        (
            '<iframe width="1" src="https://example.org/a" allowfullscreen></iframe>',
            '<p><a href="https://example.org/a">Open at example.org</a></p>',
        ),
    ],
)
def test_harmless_tags_are_kept_and_all_else_is_words(text, expected):
    assert html(text) == expected


def test_a_tag_keeps_no_class_id_style_or_behaviour():
    attributes = 'class="secret" id="live" hx-post="/" data-x="1" onclick="a" style="color:red"'
    text = f'<span {attributes}>a</span> <a href="javascript:a" {attributes}>b</a>'
    assert html(text) == "<p><span>a</span> <a>b</a></p>"


@pytest.mark.parametrize(
    "forged", ["\ufdd50\ufdd9", "&#xfdd5;0&#xfdd9;", "<http://a/%EF%B7%950%EF%B7%99>"]
)
def test_a_text_cannot_spell_a_placeholder(forged):
    assert html(f'[[Varr]] {forged} <b title="{forged}">a</b>').count("(Varr)") == 1


TAGS = ["div", "details", "summary", "table", "tr", "td", "ul", "li", "p", "b", "a", "center", "h1"]
PIECES = [*(f"<{each}>" for each in TAGS), *(f"</{each}>" for each in TAGS)]
PIECES += [
    "\n\n",
    "\n> [!tip]-\n> ",
    "\n- ",
    "\n# ",
    "**",
    "a",
    "%%",
    "\n> [!secret]\n> ",
    " ^id\n",
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=18).map("".join))
def test_unbalanced_html_never_leaves_its_text_or_an_embedded_part(text):
    parsed = markup.parsed(text, True)
    for part in (None, *parsed.parts.values()):
        shown = markup.resolved(parsed, lambda *_: "", part=part)
        assert SecretWords(shown).opened == []
        assert not re.search("<h1|[\ufdd0-\ufdef]", shown)


def test_tags_count_towards_the_limit_on_nesting():
    assert "is 20" in markup.fault("<div>" * 21 + "</div>", keeps_secrets=False)

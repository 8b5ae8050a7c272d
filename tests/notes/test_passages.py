"""Secret passages are cut from the source, and reach further where there is doubt."""

import re
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from notes import derived, markup, passages, revealing
from rules.errors import RuleError


def for_players(text):
    return markup.render(passages.public(text), lambda name, label: label or name, False)


@pytest.mark.parametrize(
    "secret",
    [
        "> [!secret]\n> xyzzy",
        "> [!SECRET]- xyzzy\n> xyzzy",
        ">[! Secret |wide]\n>xyzzy",
        "> [!secret]\n> a\nxyzzy\n> xyzzy",
        "> [!secret]\r\n> a\r\n>\r\n> xyzzy\r",
        "> [!secret]\r> xyzzy",
        "> [!note]\n> > [!secret]\n> > a\n> xyzzy",
        "> A quote\n> [!secret]\n> xyzzy",
        "1. > [!secret]\n   > xyzzy",
        "- a\n\t> [!secret]\n\t> - xyzzy",
        "> [!secret]\n> # xyzzy\n> xyzzy ^xyzzy\n>\n> [^1]: xyzzy\n> [a]: /xyzzy\n> #xyzzy",
        "> [!secret]\n> > [!note]\n> > xyzzy\n>\n> xyzzy",
        "> [!secret]\n> a %%b\n\nxyzzy%% xyzzy\n> xyzzy",
        "%%a\n> [!secret]\n> b%%\n> xyzzy",
        "%%a%%> [!secret]\n> xyzzy",
        "> %%a%% [!secret]\n> xyzzy",
        "```\n> [!secret]\n> xyzzy\n\n```",
        "[!secret] xyzzy\nxyzzy",
    ],
)
def test_a_secret_callout_is_cut_whole(secret):
    text = f"Before[^1] [a]\n\n{secret}\n\nAfter"
    assert "xyzzy" not in passages.public(text)
    assert re.search("Before.*After", for_players(text))
    found = derived.of(text, True)
    assert "xyzzy" not in f"{found.gist} {found.folded} {found.tags}"
    assert "xyzzy" in found.folded_secrets


@pytest.mark.parametrize(
    ("text", "public"),
    [
        ("> [!secret]\n> a\n# Open", "# Open"),
        ("- a\n  > [!secret]\n  > b\n- c", "- a\n- c"),
        ("> [!note]\n> > [!secret]\n> > a\n>\n> b", "> [!note]\n>\n> b"),
        ("- a\n- [ ] %%b%%\n%%- c%%\n- d", "- a\n- d"),
        ("|1|a|\n%%|2|b|%%\n%%|3|c|%%\n|4|d|", "|1|a|\n|4|d|"),
        ("Write > [!secret] for one", "Write > [!secret] for one"),
    ],
)
def test_what_stands_beside_a_secret_stays_and_shows_no_gap(text, public):
    assert passages.public(text) == public


class SecretWords(HTMLParser):
    """The words that a GM's page shows as secret, and the others."""

    def __init__(self, html):
        super().__init__()
        self.opened, self.secret, self.public = [], set(), set()
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        if tag not in ("br", "hr"):
            self.opened.append((tag, "secret" in (dict(attrs).get("class") or "")))

    def handle_endtag(self, tag):
        assert self.opened.pop()[0] == tag

    def handle_data(self, data):
        into = self.secret if any(is_secret for _, is_secret in self.opened) else self.public
        into.update(re.findall(r"w\d+z", data))


STARTS = ["", "", "> ", "> > ", ">", "- ", "  ", "    ", "1. ", "# ", "- [ ] ", "[^1]: ", "%%"]
MIDDLES = ["W", "W", "[!secret]", "[!Secret] W", "[!note] W", "%%W%%", "%%", "W%%", "", "", "W ^id"]
MIDDLES += ["```", "**W**", "==W", "<b>W</b>", "<div>W", "</div>", "`W`", "---", "W[^1]"]
LINES = st.tuples(
    st.lists(st.sampled_from(STARTS), max_size=2).map("".join),
    st.sampled_from(MIDDLES),
    st.sampled_from(["\n", "\n", "\r\n"]),
).map("".join)


def numbered(lines):
    numbers = iter(range(1000))
    return re.sub("W", lambda _: f"w{next(numbers)}z", "".join(lines))


def words_in(text):
    return set(re.findall(r"w\d+z", text))


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(LINES, max_size=9).map(numbered))
def test_the_gm_is_shown_as_secret_just_what_players_do_not_get(text):
    html = markup.render(text, lambda name, _: name, True)
    seen = SecretWords(html)
    public = words_in(passages.public(text))
    assert (seen.secret & public, seen.public - public, seen.opened) == (set(), set(), [])
    assert not re.search("[\ufdd0-\ufdef\U000f0000-\U000fffff]", html + for_players(text))
    assert not passages.find(passages.public(text).replace("%", ""))


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(LINES, max_size=4),
    st.sampled_from(["> ", ">", "> > ", "- > ", "  > "]),
    st.lists(st.tuples(st.booleans(), st.sampled_from(MIDDLES + STARTS)), max_size=5),
    st.lists(LINES, max_size=4),
)
def test_nothing_round_a_callout_or_in_it_lets_its_words_out(before, quote, inside, after):
    rest = quote.replace("-", " ")
    lines = [f"{'xyzzy ' if is_lazy else rest}{each} xyzzy\n" for is_lazy, each in inside]
    text = "".join([*before, f"{quote}[!secret] xyzzy\n", *lines, "\n", *after])
    assert "xyzzy" not in passages.public(text)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(LINES, max_size=9).map(numbered))
def test_revealing_one_passage_loses_no_word_and_reveals_no_other(text):
    for passage in revealing.outermost(text):
        try:
            changed = revealing.revealed(text, passage)
        except RuleError:
            continue
        assert words_in(changed) == words_in(text)
        gained = words_in(passages.public(changed)) - words_in(passages.public(text))
        assert gained <= words_in(text[passage.start : passage.end])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Open\n%%He lies. Open", "Line 2, at “%%He lies. Open”: a %% has no partner"),
        ("%%a%% and %He lies.% Open", "a single % hides nothing"),
        ("He lies.%% Open. He steals.%%", "seems to end a secret"),
        ("%%He lies. Open. %%He steals.", "seems to start a secret"),
        ("A %%lie.\n\nOpen.\n\nA theft.%% Open", "runs into another paragraph"),
        (
            "```\n%% a\n```\n%%\nHe lies.\n%%\n```\n%% b\n```",
            "Line 2, at “%% a”: this %% is in code",
        ),
        ("[!secret]\nHe lies.", "has no > before it"),
        ("> [!secert]\n> He lies.", "this hides nothing"),
        ("> [secret]\n> He lies.", "this hides nothing"),
        ("> ![secret]\n> He lies.", "this hides nothing"),
        ("Varr > [!secret] lies", "this hides nothing"),
        ("> [!secret]\n> He lies.\nHe steals.", "Line 3, at “He steals.”: this line has no >"),
        ("> [!secret]\n> He lies.\n\n> He steals.", "a blank line has ended the secret"),
        ("> [!secret]\n\nHe lies.", "this secret is empty"),
    ],
)
def test_a_lost_mark_is_pointed_out(text, message):
    assert message in " ".join(passages.suspicious(text))


@pytest.mark.parametrize(
    "text",
    [
        "A %%secret%% and %% another %%, 50% or 20 % of d% ![](a%20b%C3%A9.png)",
        "%%\nOne.\n\nTwo.\n%%\n\n> [!secret] Title\n> One.\n>\n> Two.\n\n> [!note]\n> Open",
        "> [!secret]\n> One.\n# Next\nOpen `a % b % c` ![secret](door.png) [[Secret]]",
    ],
)
def test_well_marked_secrets_are_not(text):
    assert passages.suspicious(text) == []

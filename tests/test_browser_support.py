"""The scripts and styles keep to what the browsers in docs/browsers.md have."""

import re

import pytest
import tinycss2
from calmjs.parse import es5
from django.conf import settings

STATIC = settings.ASSETS / "static"
SCRIPTS = sorted(STATIC.rglob("*.js"))
ES5_SCRIPTS = [path for path in SCRIPTS if path.parent.name == "es5"]
STYLES = sorted(STATIC.rglob("*.css"))
PLAIN_SHELLS = [
    path.read_text("utf-8")
    for pattern in ("plain.html", "play/**/plain_shell.html", "play/_screen_styles.html")
    for path in (settings.ASSETS / "templates").glob(pattern)
]
PLAIN_STYLES = sorted(STATIC / each for each in re.findall(r"css/\S+\.css", "".join(PLAIN_SHELLS)))

NOT_IN_CHROMIUM_38_SCRIPTS = r"""\b(fetch|URL|URLSearchParams|Symbol|Object\.(assign|entries|values)
    |Array\.from)\b | \.(includes|startsWith|endsWith|find|closest|append|replaceChildren
    |toggleAttribute|replaceAll)\( | \)\.forEach | new\ (Custom)?Event"""
NOT_IN_SAFARI_15_SCRIPTS = r"""\(\?<[=!] | \bstatic\s*\{ | \b(structuredClone|BroadcastChannel
    |requestIdleCallback|Object\.(hasOwn|groupBy)|Promise\.withResolvers|AbortSignal\.(timeout|any)
    |URL\.(canParse|parse))\b | \.(requestSubmit|findLast(Index)?|toSorted|toReversed|toSpliced
    |randomUUID|checkVisibility|showPicker|showPopover|inert|aria[A-Z]\w+)\b"""

NOT_IN_CHROMIUM_38_STYLES = r"""var\(|--\w|\b(clamp|min|max|color-mix|env)\(|\d[dsl]v[hw]
    |\#([0-9a-f]{4}|[0-9a-f]{8})\b|^(gap|row-gap|column-gap|inset|aspect-ratio|grid|place-)
    |^(margin|padding|border)-(inline|block)|:\ (grid|inline-grid|contents|sticky|start|end)$"""
NOT_IN_SAFARI_15_STYLES = r"""\b(color-mix|light-dark|oklch|oklab)\(|subgrid|\d(cq\w+|r?lh|[sl]vh)\b
    |^(container|translate|rotate|scale|text-wrap)\b|^overflow.*clip|^text-decoration:\ \w+\ """


def name(path):
    return path.relative_to(STATIC).as_posix()


def found(pattern, text):
    return [match[0] for match in re.finditer(pattern, text, re.VERBOSE)]


def text_of(tokens):
    return tinycss2.serialize(tokens).strip()


def rules(path):
    """Each selector with its declarations, and the at-rules that it is inside."""

    def walk(nodes, inside):
        for node in nodes:
            if node.type == "at-rule" and node.lower_at_keyword in ("media", "supports"):
                condition = f"@{node.lower_at_keyword} {text_of(node.prelude)}"
                yield from walk(tinycss2.parse_rule_list(node.content, True, True), condition)
            elif node.type == "at-rule":
                assert node.lower_at_keyword in (
                    "font-face",
                    "keyframes",
                    "-webkit-keyframes",
                    "page",
                )
            else:
                parts = tinycss2.parse_blocks_contents(node.content, True, True)
                assert {part.type for part in parts} == {"declaration"}, "Rules are not nested."
                declarations = [f"{part.name}: {text_of(part.value)}" for part in parts]
                yield text_of(node.prelude), declarations, inside

    return list(walk(tinycss2.parse_stylesheet(path.read_text("utf-8"), True, True), ""))


def test_there_is_something_to_check():
    assert len(ES5_SCRIPTS) >= 6
    assert len(PLAIN_STYLES) >= 9


@pytest.mark.parametrize("path", ES5_SCRIPTS, ids=name)
def test_an_old_tvs_script_is_es5(path):
    source = path.read_text("utf-8")
    assert es5(source).children()
    assert found(NOT_IN_CHROMIUM_38_SCRIPTS, source) == []


@pytest.mark.parametrize("path", PLAIN_STYLES, ids=name)
def test_an_old_tvs_styles_need_nothing_new(path):
    for selector, declarations, _ in rules(path):
        assert found(r":(is|has|where|focus-\w+) | :not\([^)]*[,\ ]", selector) == []
        properties = [each.split(":")[0] for each in declarations]
        for place, each in enumerate(declarations):
            has_fallback = "var(" in each and properties[place] in properties[:place]
            assert has_fallback or found(NOT_IN_CHROMIUM_38_STYLES, each) == []


def test_no_script_uses_what_safari_15_lacks():
    uses = {
        name(path): found(NOT_IN_SAFARI_15_SCRIPTS, path.read_text("utf-8")) for path in SCRIPTS
    }
    assert {script: lacking for script, lacking in uses.items() if lacking} == {}


def test_a_script_asks_before_it_uses_a_newer_selector():
    lines = [line for path in SCRIPTS for line in path.read_text("utf-8").splitlines()]
    using = [line for line in lines if re.search(r"""["`'].*:(has\(|focus-visible)""", line)]
    assert using
    assert [line for line in using if "CSS.supports(" not in line] == []


@pytest.mark.parametrize("path", STYLES, ids=name)
def test_styles_do_without_what_safari_15_lacks(path):
    """One selector that a browser does not know costs it the whole rule."""
    for selector, declarations, inside in rules(path):
        if ":has(" in selector:
            assert inside == "@supports selector(:has(*))", selector
        elif ":focus-visible" in selector:
            assert declarations[0].startswith("outline"), selector
        for place, each in enumerate(declarations):
            assert found(NOT_IN_SAFARI_15_STYLES, each) == []
            if "dvh" in each and inside != "@supports (height: 100dvh)":
                assert "--" not in each, "With a variable in it, it is never dropped."
                assert each.replace("dvh", "vh") in declarations[:place]
            if each.startswith(("appearance", "user-select", "print-color-adjust", "mask")):
                assert declarations[place - 1].startswith(f"-webkit-{each.split(':')[0]}")


def test_one_rule_sizes_every_field_and_never_under_16_px():
    sizes = [
        each
        for path in STYLES
        for selector, declarations, _ in rules(path)
        if re.search(r"(?<![\w.-])(input|select|textarea)\b", selector)
        for each in declarations
        if each.startswith(("font:", "font-size:"))
    ]
    assert sizes == ["font: inherit", "font-size: max(16px, 1em)"]

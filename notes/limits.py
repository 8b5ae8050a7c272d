"""The limits on a note's Markdown, which are checked while it is parsed.

Work is counted in steps and never in seconds, so a text is within the limits on every machine or on
none. The parser is handed a source and a list of tokens that do the counting, so a rule that is
added to it is counted too.
"""

import re
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from rules.errors import RuleError

MAX_DEPTH = 20
MAX_COLUMNS = 50
MAX_CELLS = 20_000
MAX_LINKS = 2000
MAX_STEPS = 2_000_000  # a step is a look at one character of the source
TOKEN_STEPS = 10
COPIED_IN_A_STEP = 4  # characters

_NESTING = ("blockquote", "ul", "ol")
_DEEP_QUOTE = re.compile("> {0,4}" * (MAX_DEPTH + 1))


class OverLimit(RuleError):
    pass


class OutOfSteps(OverLimit):
    def __init__(self) -> None:
        super().__init__(
            f"That has too much Markdown for one page: the limit is {MAX_STEPS:,} steps to lay it "
            "out. Split it up, or put long runs of punctuation between lines of ```."
        )


def _too_deep() -> OverLimit:
    return OverLimit(
        f"That nests too deep: the limit for quotes, lists, brackets and emphasis is {MAX_DEPTH}."
    )


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise _too_deep()


class Budget:
    """What one parse may still spend. It travels in the parser's `env`, as `budget`."""

    def __init__(self, steps: int) -> None:
        self.steps = steps
        self.links = 0

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise OutOfSteps

    def add_links(self, number: int) -> None:
        self.links += number
        if self.links > MAX_LINKS:
            raise OverLimit(f"That has too many links: the limit is {MAX_LINKS:,} in one page.")


class _Source(str):
    budget: Budget

    def __getitem__(self, key: Any) -> str:
        found = str.__getitem__(self, key)
        self.budget.spend(1 + len(found) // COPIED_IN_A_STEP)
        return found


def _source(text: str, budget: Budget) -> _Source:
    source = _Source(text)
    source.budget = budget
    return source


class _Blocks(list[Token]):
    """One row of a table can make many tokens, so each is checked as it comes."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.depth = self.columns = self.cells = 0

    def append(self, token: Token) -> None:
        super().append(token)
        self.budget.spend(TOKEN_STEPS)
        if token.tag in _NESTING or token.type.startswith("footnote_reference"):
            self.depth += token.nesting
            check_depth(self.depth)
        elif token.type == "table_open":
            self.columns = self.cells = 0
        elif token.type in ("th_open", "td_open"):
            self.columns += token.type == "th_open"
            self.cells += 1
            if self.columns > MAX_COLUMNS:
                raise OverLimit(f"A table is too wide: the limit is {MAX_COLUMNS} columns.")
            if self.cells > MAX_CELLS:
                raise OverLimit(
                    f"A table is too large: the limit is {MAX_CELLS:,} cells, empty ones included."
                )


def _count_blocks(state: StateCore) -> None:
    state.src = _source(state.src, state.env["budget"])
    state.tokens = _Blocks(state.env["budget"])


def _count_inlines(state: StateCore) -> None:
    for token in state.tokens:
        if token.type == "inline":
            token.content = _source(token.content, state.env["budget"])


def _check_quotes(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Sooner than its tokens would tell, as each level first reads through all of the quote."""
    if _DEEP_QUOTE.match(state.src, state.bMarks[line] + state.tShift[line]):
        raise _too_deep()
    return False


def _check_brackets(state: StateInline, silent: bool) -> bool:
    """The parser looks ahead from each [ that is open, one level further in."""
    if state.level >= MAX_DEPTH and state.src.startswith(("[", "![", "^["), state.pos):
        raise _too_deep()
    return False


def _check_inlines(state: StateInline) -> None:
    """An address that is defined once is written out at each use."""
    budget: Budget = state.env["budget"]
    budget.spend(TOKEN_STEPS * len(state.tokens_meta))
    for token in state.tokens:
        if token.level > MAX_DEPTH:
            raise _too_deep()
        if token.type == "link_open":
            budget.add_links(1)
            budget.spend(sum(len(str(each)) for each in token.attrs.values()))


def enforce(parser: MarkdownIt) -> None:
    """A plugin for markdown-it."""
    parser.core.ruler.before("block", "count_blocks", _count_blocks)
    parser.core.ruler.before("inline", "count_inlines", _count_inlines)
    parser.block.ruler.before("blockquote", "check_quotes", _check_quotes)
    parser.inline.ruler.before("wiki", "check_brackets", _check_brackets)
    parser.inline.ruler2.push("check_inlines", _check_inlines)

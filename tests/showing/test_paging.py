import random

import pytest

from showing import paging
from showing.blocks import Block, Run, Style, flattened
from showing.contents import Layout
from showing.paging import CARD, SHEET
from tests.maps.area import a_picture
from tests.showing.cast import on_tv, show
from tests.world.pages import page


def test_html_becomes_lines_with_their_emphasis():
    html = (
        "<h2>Tolls</h2><p>One <strong>part</strong> &lt;in&gt;<br>\nthree</p>"
        '<ol start="3"><li>Salt</li><li>Fish<ul><li>Dried</li></ul></li></ol>'
        "<table><tr><td>Mule</td><td>2</td></tr></table>"
    )
    blocks = flattened(html)
    assert [each.text for each in blocks] == [
        *("Tolls", "One part <in>", "three", "3. Salt", "4. Fish", "– Dried", "Mule · 2")
    ]
    assert (blocks[0].style, blocks[1].runs[1]) == (Style.HEADING, Run("part", "b"))


@pytest.mark.parametrize("measure", [CARD, SHEET])
def test_no_page_is_too_tall_and_no_letter_is_lost(measure):
    chance = random.Random(7)
    words = ["a ", "weighing ", "WWW ", "塩の道" * 9, "x" * 200 + " "]
    blocks = [
        Block(Style.PICTURE, picture="/a")
        if style is Style.PICTURE
        else Block(style, (Run("".join(chance.choices(words, k=chance.randint(1, 60)))),))
        for style in chance.choices(list(Style), k=60)
    ]
    pages = paging.pages_of(blocks, measure)
    assert all(0 < paging.height_of(each, measure) <= measure.height + 0.001 for each in pages)
    assert "".join(it.text for each in pages for it in each) == "".join(it.text for it in blocks)


def test_the_gm_turns_the_pages_of_a_long_text(table):
    text = "\n\n".join(f"Clause {number}." for number in range(20))
    charter = page(table, "The charter", "handout", text=text)
    show(table, "note", charter)
    assert "Clause 19." not in table.screen.reads("screen")
    for _ in range(2):
        table.gm.does("turn_shown", key=on_tv(table).card.key, page=2)
    assert "Clause 19. 2 of 2" in table.screen.reads("screen")
    table.gm.saves("edit_note", charter, text="Void.")
    assert (on_tv(table).layout, on_tv(table).page) == (Layout.CARD, 1)


def test_a_handout_that_is_only_a_picture_fills_the_screen(table):
    a_picture(table)
    show(table, "note", page(table, "The sketch", "handout", text="![[tan.png]]"))
    assert on_tv(table).layout is Layout.PICTURE

def test_a_name_in_arabic_does_not_turn_the_numbers_after_it_around(table):
    aisha = table.pc("عائشة", table.ana)
    table.gm.does("adjust", aisha, threshold="hp", amount=-3)
    assert "عائشة\N{LEFT-TO-RIGHT MARK}: Hit Points 7 / 10" in table.ana.reads("play")
    assert table.log()[0].startswith("عائشة\N{LEFT-TO-RIGHT MARK} goes from 10 to 7")
    assert "goes from 10 to 7" in table.gm.reads("log", q="عائشة goes")

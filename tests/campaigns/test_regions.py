import re
from functools import partial

import pytest
from django.template import Context, Template, TemplateSyntaxError
from hypothesis import given
from hypothesis import strategies as st

from campaigns.live.fragments import SentFragments, rendered
from tests.frames import MARKS, made_whole

NESTED = Template(
    '{% region "all" %}{% remember row in rows %}[{% remember cell in row %}{{ cell }},'
    "{% endremember %}]{% endremember %}{% endregion %}"
)


def frames(source, *contexts):
    sent, template = SentFragments(), Template(source)
    each_frame = (rendered(partial(template.render, Context(each))) for each in contexts)
    return [sent.changes(frame).decode() for frame in each_frame]


def test_a_region_is_sent_again_only_when_it_changes():
    source = '{{ a }}{% region "foes" b %}{{ b }}{% endregion %}'
    assert frames(source, {"a": 1, "b": 2}, {"a": 3, "b": 2}, {"a": 3, "b": 4}) == [
        "1<!--region 1-->2<!--/region 1-->",
        "3<!--same 1-->",
        "3<!--region 2-->4<!--/region 2-->",
    ]


def test_one_that_comes_back_is_sent_whole():
    source = '{% if on %}{% region "foes" %}x{% endregion %}{% endif %}'
    assert frames(source, {"on": True}, {}, {"on": True})[2] == "<!--region 2-->x<!--/region 2-->"


def test_one_within_another_is_left_out_though_that_has_changed():
    source = '{% region "a" %}{{ n }}{% region "b" %}x{% endregion %}{% endregion %}'
    assert frames(source, {"n": 1}, {"n": 2})[1] == "<!--region 3-->2<!--same 2--><!--/region 3-->"


def test_a_value_that_is_not_shown_makes_no_change():
    source = '{% region "a" secret %}x{% endregion %}'
    assert frames(source, {"secret": 1}, {"secret": 2})[1] == "<!--same 1-->"


@given(st.lists(st.lists(st.lists(st.integers(0, 2), max_size=3), max_size=3), max_size=6))
def test_a_page_can_put_any_run_of_frames_together(tables):
    sent, last = SentFragments(), ""
    for rows in tables:
        frame = rendered(partial(NESTED.render, Context({"rows": rows})))
        last = made_whole(sent.changes(frame).decode(), last)
        expected = "".join("[" + "".join(f"{cell}," for cell in row) + "]" for row in rows)
        assert re.sub(MARKS, "", last) == frame.html() == expected


def test_a_users_text_cannot_pass_for_a_region():
    context = {"text": f"<!--region 1--><!--same 1--><!--#{'a' * 32}-->"}
    assert "<!--" not in "".join(frames("{{ text }}", context, context))


def test_a_region_needs_a_name():
    with pytest.raises(TemplateSyntaxError, match="starts with its name"):
        Template("{% region foes %}{% endregion %}")

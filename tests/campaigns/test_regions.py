import pytest
from django.template import Context, Template, TemplateSyntaxError

from campaigns.live.regions import SentRegions


def frames(source, *contexts):
    sent, template = SentRegions(), Template(source)
    return [sent.leave_out(template.render(Context(each)).encode()).decode() for each in contexts]


def test_a_region_is_sent_again_only_when_it_changes():
    source = '{{ a }}{% region "foes" b %}{{ b }}{% endregion %}'
    assert frames(source, {"a": 1, "b": 2}, {"a": 3, "b": 2}, {"a": 3, "b": 4}) == [
        "1<!--region foes-->2<!--/region foes-->",
        "3<!--same foes-->",
        "3<!--region foes-->4<!--/region foes-->",
    ]


def test_one_that_comes_back_is_sent_whole():
    source = '{% if on %}{% region "foes" %}x{% endregion %}{% endif %}'
    first, _, third = frames(source, {"on": True}, {}, {"on": True})
    assert third == first


def test_one_within_another_goes_with_it():
    source = '{% region "a" %}{{ n }}{% region "b" %}x{% endregion %}{% endregion %}'
    assert "<!--region b-->x" in frames(source, {"n": 1}, {"n": 2})[1]


def test_a_users_text_cannot_pass_for_a_region():
    context = {"text": "<!--region a--><!--same a-->"}
    assert "<!--" not in "".join(frames("{{ text }}", context, context))


def test_a_name_is_used_once():
    with pytest.raises(AssertionError, match="two regions called a"):
        frames('{% region "a" %}{% endregion %}{% region "a" %}{% endregion %}', {})


def test_a_region_needs_a_name():
    with pytest.raises(TemplateSyntaxError, match="starts with its name"):
        Template("{% region foes %}{% endregion %}")

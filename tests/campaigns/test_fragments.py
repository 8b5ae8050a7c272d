from itertools import count
from unittest.mock import patch

import pytest
from django.template import Context, Template
from django.template.base import VariableNode
from django.test.utils import override_script_prefix
from django.utils.safestring import SafeString

from campaigns.models import Seat


@pytest.fixture(autouse=True)
def nothing_is_forgotten():
    """These look at the tag as it is in a server."""


def page(body):
    template = Template(body)
    return lambda **values: template.render(Context(values))


def test_the_body_is_rendered_once_for_the_same_values():
    render, counter = page("{% remember hp %}{{ hp }}’{% endremember %}"), count()
    with patch.object(VariableNode, "render", lambda *_: str(next(counter))):
        shown = [render(hp=hp) for hp in (3, 4, 3, "3", [3], [3], True, 1)]
    assert shown == ["0’", "1’", "0’", "2’", "3’", "3’", "4’", "5’"]


def test_the_body_sees_only_what_it_names():
    render = page("{% remember name=who.name %}{{ name }}{{ secret }}{% endremember %}")
    assert render(who={"name": "Ash"}, secret="a traitor") == "Ash"


def test_text_is_never_taken_for_the_same_markup():
    render = page("{% remember name %}{{ name }}{% endremember %}")
    assert render(name=SafeString("<b>")) == "<b>"
    assert render(name="<b>") == "&lt;b&gt;"


def test_addresses_follow_a_preview():
    render = page("{% remember campaign_id %}{% url 'log' campaign_id %}{% endremember %}")
    assert render(campaign_id=1) == "/c/1/log/"
    with override_script_prefix("/as/7/"):
        assert render(campaign_id=1) == "/as/7/c/1/log/"


def test_a_row_is_refused_as_it_could_change_unseen():
    with pytest.raises(TypeError, match="takes plain data, and Seat is not"):
        page("{% remember seat %}{{ seat }}{% endremember %}")(seat=Seat(name="Ana"))

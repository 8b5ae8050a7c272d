"""Each remembered or kept region must name all that its body uses, and equal a fresh one."""

from contextvars import ContextVar

from campaigns.templatetags.fragments import Keep, Remember

way = ContextVar("way", default=None)  # set within the outermost region, which checks all it holds


def within(chosen, render):
    token = way.set(chosen)
    try:
        return render()
    finally:
        way.reset(token)


def checked(usual, afresh):
    if way.get():
        return afresh() if way.get() == "afresh" else usual()
    found = within("as usual", usual)
    assert found.html() == within("afresh", afresh).html()
    return found


def seeing_everything(node, context, values, rendering):
    with context.push(values):
        return rendering.fragment_of(node.nodelist.render(context))


def check_every_render(monkeypatch):
    def check(kind, name):
        usual = getattr(kind, name)

        def method(node, key, *given):
            return checked(
                lambda: usual(node, key, *given), lambda: seeing_everything(node, *given)
            )

        monkeypatch.setattr(kind, name, method)

    check(Remember, "remembered")
    check(Keep, "as_kept")

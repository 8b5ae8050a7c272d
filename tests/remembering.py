"""Each {% remember %} must name all that its body uses."""

from campaigns.templatetags.fragments import Remember


def check_every_render(monkeypatch):
    """The outermost is rendered again with nothing remembered, which checks all that it holds."""
    remembered = Remember.render

    def afresh(node, context):
        with context.push(node.values(context)):
            return node.nodelist.render(context)

    def checked(node, context):
        page = context.render_context.dicts[0]
        if within := page.get("within a remember"):
            return within(node, context)
        page["within a remember"] = remembered
        html = remembered(node, context)
        regions = page.pop("regions", set())  # it meets them again
        page["within a remember"] = afresh
        assert html == afresh(node, context)
        del page["within a remember"]
        page["regions"] = regions
        return html

    monkeypatch.setattr(Remember, "render", checked)

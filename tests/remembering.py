"""Each {% remember %} must name all that its body uses."""

from campaigns.templatetags.fragments import Remember


def check_every_render(monkeypatch):
    remembered = Remember.render

    def checked(node, context):
        html = remembered(node, context)
        regions = context.render_context.dicts[0].pop("regions", set())  # it meets them again
        with context.push(node.values(context)):
            assert html == node.nodelist.render(context)
        context.render_context.dicts[0]["regions"] = regions
        return html

    monkeypatch.setattr(Remember, "render", checked)

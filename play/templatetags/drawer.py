"""{% drawer_panel "log" "Log" %}…{% enddrawer_panel %} is what a link to `?drawer=log` opens.

Its body is rendered only while it is open. A third value names a parameter of the query string that
is forgotten when the drawer closes.
"""

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token
from django.template.loader import render_to_string

from play.drawer.contents import Contents

register = template.Library()


class DrawerPanel(template.Node):
    def __init__(self, given: list[FilterExpression], nodelist: NodeList) -> None:
        self.given = given
        self.nodelist = nodelist

    def render(self, context: template.Context) -> str:
        name, title, *forgets = (each.resolve(context) for each in self.given)
        drawer = context.get("drawer")
        if drawer is None or drawer.trail.shown != name:
            return ""
        contents = Contents(title, self.nodelist.render(context), id=f"drawer-{name}")
        values = {"trail": drawer.trail, "contents": contents, "forgets": forgets}
        return render_to_string("play/drawer/drawer.html", values)


@register.tag
def drawer_panel(parser: Parser, token: Token) -> DrawerPanel:
    given = [parser.compile_filter(word) for word in token.split_contents()[1:]]
    if len(given) < 2:
        raise template.TemplateSyntaxError("A drawer's panel needs a name and a title.")
    nodelist = parser.parse(("enddrawer_panel",))
    parser.delete_first_token()
    return DrawerPanel(given, nodelist)

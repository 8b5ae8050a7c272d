from rules.errors import RuleError


class Stale(RuleError):
    """What the action named is no longer so: a double tap, or a page that had fallen behind."""


class Repeated(Stale):
    """The same form was sent before."""

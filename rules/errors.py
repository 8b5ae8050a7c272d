class RuleError(Exception):
    """A refusal whose message a player can act on. `field` names the input at fault."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field

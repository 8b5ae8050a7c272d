"""A first draft of a game session's recap, from what the table saw and what the GM noted."""

from scenes.recap.drafting import draft

__all__ = ["draft"]

"""What the people pages need of a game."""


class GameFeelings:
    pass

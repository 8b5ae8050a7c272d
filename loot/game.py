"""What loot needs of a game."""


class GameLoot:
    pass

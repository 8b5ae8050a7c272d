from loot.game import GameLoot

LOOT = GameLoot()

"""Where every roll comes from. Tests put loaded dice in its place."""

from random import Random, SystemRandom

dice: Random = SystemRandom()

from people.game import GameFeelings

FEELINGS = GameFeelings()

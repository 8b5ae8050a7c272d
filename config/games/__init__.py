"""The one place where games are put together from their parts in each app."""

# Each game's key, and its `GameSystem`. The command line reads this before Django is set up.
GAMES = {
    "sixten": "config.games.sixten.GAME",
    "step": "config.games.step.GAME",
}

"""The rules reference and the dice roller, which need no campaign."""

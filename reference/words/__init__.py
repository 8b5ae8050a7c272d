"""The glossary, for either game."""

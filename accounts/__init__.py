"""The user model, first run and signing in."""

"""Tuning a scene’s fight: the search, its offers, and pinning one."""

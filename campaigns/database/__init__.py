"""Stored rules state, snapshots and compiled queries."""

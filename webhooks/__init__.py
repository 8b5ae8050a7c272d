"""Sending what the whole table may know to Discord, or to any address as signed JSON."""

"""Markdown with secret passages and links, and search."""

"""Whole campaigns: the sample."""

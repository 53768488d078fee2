"""Rulebooks as data, and how a table's own is put together."""

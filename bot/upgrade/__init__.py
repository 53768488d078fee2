"""Brings what earlier releases stored up to date."""

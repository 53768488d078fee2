"""Converts what format 1 stored. No other code knows that format."""

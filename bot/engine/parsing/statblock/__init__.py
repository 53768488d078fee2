"""Stat blocks, read as people copy them from books and web pages. No number is guessed."""

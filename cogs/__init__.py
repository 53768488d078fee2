"""Slash commands by feature: options in, one call, reply out."""

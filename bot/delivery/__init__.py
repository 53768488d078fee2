"""Getting a committed action to Discord, whatever fails on the way."""

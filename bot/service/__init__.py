"""Runs actions and timers against the stored encounters. It knows nothing of Discord."""

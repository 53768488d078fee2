"""The real bot on a simulated Discord, for those who have no token yet."""

"""What dice, conditions, fire, abilities and time do. Nothing here knows who asked for it."""

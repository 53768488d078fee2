"""Running abilities: their targets, their steps, and what sets them off."""

"""Running the table: who is at it, rounds, buttons and history."""

"""What the dice and conditions do in a fight."""

"""Running the bot on a machine: its settings, its token, and starting and stopping."""

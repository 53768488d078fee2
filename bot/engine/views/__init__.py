"""The only way out of the engine: events and state as one viewer may know them."""

"""The engine's types: a rulebook, an encounter, and the record of an action. All are stored."""

"""Events and state as messages, always from one viewer's side."""

"""From what people type or upload to checked values."""

"""Running text, from whatever kind of file holds it."""

"""Word sketches: a word's typical partners in each grammatical relation."""

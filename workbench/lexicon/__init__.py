"""WordNet, and similarity over it."""

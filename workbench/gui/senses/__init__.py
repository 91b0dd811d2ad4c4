"""The selected word's senses, and WordNet around them."""

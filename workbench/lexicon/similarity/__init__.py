"""How alike two WordNet senses are. `measures.load_measure` is the way in."""

"""How alike two WordNet senses are. `measures.measure_named` is the way in."""

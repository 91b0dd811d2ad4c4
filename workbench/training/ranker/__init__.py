"""Training and measuring the ranker of linkages."""

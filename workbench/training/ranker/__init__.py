"""Training the ranker of linkages, and the verifier of links."""

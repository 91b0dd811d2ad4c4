"""Our own measure and noun-group algorithm, which join WordNet to the sense vectors."""

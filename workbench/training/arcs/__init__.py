"""Training the network that rescores and calibrates dependency arcs."""

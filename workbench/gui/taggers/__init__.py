"""Which model or tagger suggests senses: getting, choosing, comparing and training them."""

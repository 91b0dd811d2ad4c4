"""Training the maximum-entropy tagger: its features, their weights, and having fewer."""

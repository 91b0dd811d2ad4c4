"""The maximum-entropy tagger of Dionisio's thesis, with features matched by similarity."""

"""Sense-tagged text besides SemCor's own tags, each source read as `TaggedDocument`s."""

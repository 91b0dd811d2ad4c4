"""Pictures of a sentence's linkage."""

"""Pictures of a sentence's linkage and tree."""

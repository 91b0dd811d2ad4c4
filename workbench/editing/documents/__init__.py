"""Adding, removing and correcting a project's documents, with their decisions kept."""

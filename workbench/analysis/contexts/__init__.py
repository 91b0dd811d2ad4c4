"""Local contexts: the words that a word's links tie it to, each with a named relation."""

from workbench.analysis.contexts.relations import token_contexts, with_contexts

__all__ = ["token_contexts", "with_contexts"]

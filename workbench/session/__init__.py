"""The window's state without Qt: the sentence on show, its linkage, the queue of analysis."""

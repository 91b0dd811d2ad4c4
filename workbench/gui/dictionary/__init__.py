"""The lexicographer's pages: what is new in the corpus, and the sense manager."""

"""The linkage view: arcs over the words, and the dependency tree under them."""

"""The shared encoder, and its heads for parts of speech, arcs and senses."""

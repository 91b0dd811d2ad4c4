"""`workbench train vectors`: goes on training the sense vectors, with the encoder frozen."""

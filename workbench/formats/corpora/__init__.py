"""Tagged corpora: files that give tokens with their senses or trees."""

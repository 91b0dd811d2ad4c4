"""Training the classic taggers."""

"""Training the classic taggers, and the thesis's experiments with them."""

"""The windows that ask a question or give help."""

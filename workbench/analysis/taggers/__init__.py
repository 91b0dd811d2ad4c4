"""Sense taggers behind one interface: the neural model, the thesis's and the lecture's."""

"""The two tool windows for comparing words and labelling noun groups, made on first use."""

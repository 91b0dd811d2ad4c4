"""Learning and measuring which words of plain text take a sense."""

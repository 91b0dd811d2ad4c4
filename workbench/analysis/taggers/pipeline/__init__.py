"""The thesis's pipeline of partial taggers."""

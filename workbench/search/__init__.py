"""Searching a whole project, and summing it up."""

"""Reads the link dictionary's files and our tables for it, and compiles them into arrays."""

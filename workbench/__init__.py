"""Sense Workbench: from raw English to a parsed, sense-tagged corpus."""

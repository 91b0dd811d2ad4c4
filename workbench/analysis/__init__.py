"""From text to suggestions."""

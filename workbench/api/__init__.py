"""The documented Python calls. A command is a thin shell over one of them."""

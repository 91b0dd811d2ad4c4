"""Teaching the window: the sample's hints, the keys and the link types."""

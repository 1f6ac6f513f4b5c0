"""The characters and their weapons."""

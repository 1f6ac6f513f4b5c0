"""The hero's attacks with each of his weapons."""

"""Measures the clips as the game's data puts them together."""

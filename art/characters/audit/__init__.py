"""Measures the humanoids' clips as the game's data puts them together."""

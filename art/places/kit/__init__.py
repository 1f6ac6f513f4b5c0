"""The pieces that all three places are built from."""

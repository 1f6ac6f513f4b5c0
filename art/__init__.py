"""Scripts that make every model and sound in assets/."""

"""Scripts that make every model and sound in assets/."""

from pathlib import Path

ASSETS = Path(__file__).resolve().parent.parent / "assets"

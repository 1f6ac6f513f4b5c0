"""Runs the Node tools that package.json names, installing them on first use."""

import shutil
import subprocess
from pathlib import Path

FOLDER = Path(__file__).resolve().parent


def run(script: str, *arguments: str | Path) -> None:
    """Runs a script, named from this folder, and exits if it fails."""
    if not (FOLDER / "node_modules").is_dir():
        _call("npm", "install", "--silent", "--no-package-lock", "--prefix", FOLDER)
    _call("node", FOLDER / script, *arguments)


def _call(program: str, *arguments: str | Path) -> None:
    path = shutil.which(program)
    if path is None:
        raise SystemExit(f"`{program}` is missing: install Node.js 20 or later")
    if status := subprocess.run([path, *arguments], check=False).returncode:
        raise SystemExit(status)

"""Saves images as small as they can be without changing a pixel."""

from io import BytesIO
from pathlib import Path

import oxipng
from PIL import Image


def save_png(image: Image.Image, path: Path) -> None:
    plain = BytesIO()
    image.save(plain, "PNG")
    packed = oxipng.optimize_from_memory(
        plain.getvalue(),
        level=4,
        bit_depth_reduction=False,
        color_type_reduction=False,
        grayscale_reduction=False,
    )
    path.write_bytes(packed)

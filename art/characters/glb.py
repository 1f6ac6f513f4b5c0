"""A small writer of binary glTF whose output depends on nothing but its input."""

import json
import struct
from pathlib import Path
from typing import Any

from .space import Array

VERTICES = 34962
INDICES = 34963

_COMPONENTS = {"uint8": 5121, "uint16": 5123, "float32": 5126}
_TYPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}


class Glb:
    def __init__(self) -> None:
        self.document: dict[str, Any] = {
            "asset": {"version": "2.0", "generator": "Quillon art.characters"},
            "scene": 0,
        }
        self._binary = bytearray()

    def add(self, collection: str, item: dict[str, Any]) -> int:
        """Append to one of the document's top-level arrays and return the index."""
        self.document.setdefault(collection, []).append(item)
        return len(self.document[collection]) - 1

    def accessor(self, values: Array, target: int | None = None, normalized: bool = False) -> int:
        rows = values.reshape(len(values), -1)
        view = {"buffer": 0, "byteOffset": len(self._binary), "byteLength": rows.nbytes}
        if target:
            view["target"] = target
        self._binary += rows.tobytes() + bytes(-rows.nbytes % 4)
        accessor: dict[str, Any] = {
            "bufferView": self.add("bufferViews", view),
            "componentType": _COMPONENTS[rows.dtype.name],
            "type": _TYPES[rows.shape[1]],
            "count": len(rows),
        }
        if normalized:
            accessor["normalized"] = True
        return self.add("accessors", accessor)

    def bounded_accessor(self, values: Array, target: int | None = None) -> int:
        """Positions and key times must state their range."""
        index = self.accessor(values, target)
        rows = values.reshape(len(values), -1)
        self.document["accessors"][index].update(min=rows.min(0).tolist(), max=rows.max(0).tolist())
        return index

    def write(self, path: Path) -> None:
        document = self.document | {"buffers": [{"byteLength": len(self._binary)}]}
        text = json.dumps(document, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        body = struct.pack("<I4s", len(text), b"JSON") + text
        body += struct.pack("<I4s", len(self._binary), b"BIN\0") + self._binary
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body)

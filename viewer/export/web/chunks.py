"""Bytes as text in a page, six in seven characters. Base 64 would make it a seventh larger."""

import numpy as np

DIGITS = [code for code in range(128) if code not in b"\0\t\n\v\f\r \x1a\x1b\x7f</"]
"""ASCII, less what HTML changes, what editors and terminals act on, and what could end a script.
That leaves 116, and 116 ** 7 is just over 256 ** 6."""

_CHUNK = 6 * 2**17  # bytes. The progress bar moves as each arrives from a server


def as_chunks(data: bytes) -> str:
    """Elements for chunks.js to read. The data gains up to five zeros at its end."""
    return "\n".join(
        f'<script type="text/plain" class="chunk">{_text(data[start : start + _CHUNK])}</script>'
        f"<script>arrived({start / len(data):.2f})</script>"
        for start in range(0, len(data), _CHUNK)
    )


def _text(data: bytes) -> str:
    sixes = np.frombuffer(data + bytes(-len(data) % 6), np.uint8).reshape(-1, 6)
    numbers = np.pad(sixes, ((0, 0), (0, 2))).view("<i8")
    digits = numbers // len(DIGITS) ** np.arange(6, -1, -1, dtype=np.int64) % len(DIGITS)
    return np.array(DIGITS, np.uint8)[digits].tobytes().decode()

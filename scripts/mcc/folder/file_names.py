"""Names that are safe for files."""

import re
import unicodedata


def make_slug(text: str) -> str:
    return re.sub(
        r"[^A-Za-z0-9]+",
        "-",
        unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode(),
    )[-100:].strip("-")

"""Which mcc this is, and where its sources and scenarios are."""

from pathlib import Path

VERSION = "0.1.0"
# A wheel carries the C++ sources and the scenarios inside the package.
_BUNDLE = Path(__file__).resolve().parent / "bundle"
IS_INSTALLED = _BUNDLE.is_dir()
ROOT = _BUNDLE if IS_INSTALLED else _BUNDLE.parents[2]
COMMAND = "mcc" if IS_INSTALLED else "./mcc"

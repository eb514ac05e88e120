"""The package behind ./mcc. Its modules are internal: the command line is the interface."""

from pathlib import Path

VERSION = "0.1.0"
ROOT = Path(__file__).resolve().parents[2]

"""A result folder: its manifest and tables, and how they are written and read back."""

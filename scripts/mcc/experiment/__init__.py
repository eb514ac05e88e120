"""A whole scenario file: its plans, what it asks of their results, and its verdicts."""

"""Scenarios in real time, with some of their ends as real processes."""

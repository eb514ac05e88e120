"""Whether results have changed: between two folders, against the baseline, and bit by bit."""

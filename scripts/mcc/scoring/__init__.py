"""The common benchmark: every protocol on the same tests."""

"""From an experiment to its result folder: the runs, who makes them, and where they stay."""

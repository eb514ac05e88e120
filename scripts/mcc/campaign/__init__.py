"""From an experiment to its result folder: which runs are needed, who makes them, where they stay."""

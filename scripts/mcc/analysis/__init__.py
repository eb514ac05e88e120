"""From the simulator's counts to metrics, intervals and warnings."""

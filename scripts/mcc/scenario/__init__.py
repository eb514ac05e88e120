"""From a scenario file to plans that the simulator can run."""

"""From a result folder's tables to figures."""

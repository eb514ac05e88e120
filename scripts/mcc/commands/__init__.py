"""One module a command. The command line imports only the one it needs, to start quickly."""

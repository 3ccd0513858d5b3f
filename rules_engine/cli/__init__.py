"""The `rules-engine` command. Each verb is a module with `configure(parser)` and `run(args)`."""

"""Arguments in, text out. A command is a module with `configure(parser)` and `run(args)`, named in `main`."""

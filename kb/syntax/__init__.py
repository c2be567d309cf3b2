"""Text to tree, with positions. `kb.syntax.parser.parse` is the way in."""

"""A checked game, a language and a player count become passages that are ready to print."""

"""What `ludex verify` finds: faults in a game, and what its house rules change. Nothing here prints."""

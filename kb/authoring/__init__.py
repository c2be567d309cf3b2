"""Starting and translating games: `ludex new`, `ludex import` and `ludex translate`."""

"""What `kb` exports, and what the commands are made of."""

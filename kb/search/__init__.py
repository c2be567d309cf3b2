"""Passages to an index, and a question to an answer."""

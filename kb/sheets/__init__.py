"""What people type and what spreadsheets save becomes an entry's input."""

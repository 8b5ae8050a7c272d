"""A campaign's house rules: its Options, and the entries that it adds to the book's lists."""

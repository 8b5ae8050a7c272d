"""The API: tokens, and the same reads and actions as the pages have, as JSON."""

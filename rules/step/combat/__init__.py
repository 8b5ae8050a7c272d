"""Combat: whose turn it is, what she can do, and which rolls that calls for."""

"""Combat: whose turn it is, what that fighter can do, and which rolls that calls for."""

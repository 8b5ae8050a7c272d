"""What the GM shows on the shared screen and on phones."""

"""A picture on a note, with pins."""

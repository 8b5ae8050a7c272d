"""The web of relations: who is in it, where each stands, and how the lines run."""

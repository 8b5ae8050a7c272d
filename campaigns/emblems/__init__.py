"""The coat of arms that stands for a character who has no portrait."""

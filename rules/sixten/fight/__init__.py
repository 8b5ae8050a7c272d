"""A round of Battle: declare and roll, assemble, count up."""

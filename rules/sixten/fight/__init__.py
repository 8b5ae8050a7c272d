"""A round of any conflict: declare and roll, assemble, count up."""

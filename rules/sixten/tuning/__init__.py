"""Finding the profiles and the number of extras that make a fight go as the GM wishes."""

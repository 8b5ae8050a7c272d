"""What the GM says to one player, the answers, and quick notes for the recap."""

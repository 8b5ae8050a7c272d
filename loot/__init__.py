"""What the party finds, keeps and passes round."""

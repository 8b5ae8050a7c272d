"""Looking before going: the card of a link, and a text that is not saved yet."""

"""What Countup adds to markdown-it. `notes.markup` puts it together."""

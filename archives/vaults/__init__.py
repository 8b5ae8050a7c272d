"""The world as a folder of Markdown files, in and out."""

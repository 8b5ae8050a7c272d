"""PCs and GMCs: sheets and creation."""

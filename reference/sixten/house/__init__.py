"""The page of house rules, and its editors."""

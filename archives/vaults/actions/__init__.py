"""The writes of an import, and taking one back. Each is many short steps."""

"""What a tap in a text does: reveal a secret, tick a task, or roll dice or a table."""

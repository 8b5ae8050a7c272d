"""What every view is built from: answers, routes, addresses and “View as”."""

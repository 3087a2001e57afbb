"""Pure readers of what hosts and their tools print."""

"""Running scripts on many hosts at once."""

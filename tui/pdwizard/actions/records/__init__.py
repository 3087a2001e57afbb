"""A deployment's record. This machine has it, and so does each of its hosts, where other machines find it."""

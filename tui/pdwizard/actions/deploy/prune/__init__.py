"""`prune`: finds the files that a deployment no longer needs, and removes those that the operator agrees to."""

"""`watch`: reports what goes wrong with a deployment, and with `--heal` mends it."""

"""What to offer the operator: which presets suit the scanned hosts, and a launch for weights that have none."""

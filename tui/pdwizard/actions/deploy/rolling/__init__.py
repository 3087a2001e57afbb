"""Changes a deployment one instance at a time, while it serves."""

"""The ways to start and stop a deployment's processes."""

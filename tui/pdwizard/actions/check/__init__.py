"""Checking the hosts before a launch, and mending what the operator allows."""

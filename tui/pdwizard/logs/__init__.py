"""Logs: following one on a host, keeping its copy, reading it at any size, and diagnosing it."""

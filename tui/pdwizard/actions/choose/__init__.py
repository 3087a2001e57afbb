"""Choosing a model and its hosts: the picker, the questions, scans and imports."""

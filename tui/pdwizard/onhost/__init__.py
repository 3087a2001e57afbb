"""What runs on a host for `stage` and `check --fabric`. It is sent over SSH, and needs only Python 3.7.

Arguments and results are JSON. `actions/hosts/agent.py` is the other end.
"""

"""What runs on a host for `stage`, `check --fabric`, `verify` and `bench`.

It is sent over SSH, and needs only Python 3.7. Arguments and results are JSON.
`actions/hosts/agent.py` is the other end.
"""

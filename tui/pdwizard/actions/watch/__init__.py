"""Following a deployment that runs: its states, logs and answers."""

"""`check --fabric`: traffic between the hosts and between their cards. It leaves no process and no file."""

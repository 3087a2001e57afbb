"""Works out what a bash script would start, without running any of it. Nothing here can start a process."""

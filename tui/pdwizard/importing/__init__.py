"""From the scripts and files that people have, to a deployment that plans to the same launch."""

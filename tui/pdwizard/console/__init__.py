"""The line-by-line front end: `--plain`, and the text and questions that the commands share with it."""

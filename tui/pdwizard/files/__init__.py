"""Files that people write, read as they were saved; and writing files whole or not at all."""

"""Starting, changing and stopping a deployment."""

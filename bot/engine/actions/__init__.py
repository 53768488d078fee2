"""One stored value for each thing that a person can do. It checks rights, finds names, and acts."""

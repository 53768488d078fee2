"""Emberwatch: the client, the command line and the path that every action takes."""

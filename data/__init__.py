"""Read-only files: the rulebooks and the database migrations."""

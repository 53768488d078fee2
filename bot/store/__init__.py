"""SQLite: the connection, its migrations, and the queries on it."""

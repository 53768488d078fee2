"""What is kept in the database and in exports. Old data must always decode."""

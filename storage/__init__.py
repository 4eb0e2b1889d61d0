"""All of the SQL. Returns plain typed rows."""

"""Reading game records, and reporting the positions that they lead to."""

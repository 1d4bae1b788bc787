"""Types for columns of text, and the conversion of their values to what PostgreSQL reads."""

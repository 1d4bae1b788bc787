"""Lines at the top and the bottom of a table that may not be rows of it, in CSV and xlsx alike."""

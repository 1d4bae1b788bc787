"""Plans `rerail erase`: where the rows are, and what was made from them."""

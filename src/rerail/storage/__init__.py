"""The schema `rerail_data`: users' rows, their past, and the records that commit with them."""

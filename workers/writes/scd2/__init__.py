"""The strategy `scd2`: each version of a row is kept, with the time for which it was valid."""

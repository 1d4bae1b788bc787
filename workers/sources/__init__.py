"""Sources: a format's reader yields Arrow batches, inference types them, and COPY loads them."""

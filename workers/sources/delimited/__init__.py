"""CSV and TSV: bytes to text, text to whole records, records to Arrow."""

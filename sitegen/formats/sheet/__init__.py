"""Tables with a row a document: CSV, TSV and xlsx."""

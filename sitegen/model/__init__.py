"""The records that every format is read into. No disk, no network."""

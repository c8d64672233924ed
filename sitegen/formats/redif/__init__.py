"""ReDIF, RePEc's metadata format, as archives really write it."""

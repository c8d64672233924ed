"""Who is who: by identifier first, and then by name."""

"""Taking a site's history back from where it is published."""

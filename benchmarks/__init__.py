"""`make bench`: sitegen beside Hugo and Pagefind in one run. `docs/performance.md` has the method."""

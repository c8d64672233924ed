"""`make bench`: sitegen beside Hugo and Pagefind. `docs/performance.md` has the method."""

"""A static site generator for archive catalogues."""

__version__ = "0.1.0"

"""Catalogue to pages, through the theme."""

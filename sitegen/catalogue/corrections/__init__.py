"""`corrections.toml`, from its entries to their effects."""

"""The register as a site publishes it, so that a builder with a bare checkout forgets nothing."""

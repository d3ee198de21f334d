"""The data that the Chinese adapter learns from, beside WP."""

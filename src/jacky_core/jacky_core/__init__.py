"""The earlier design, kept for comparison: a recurrent core between frozen translators. Nothing imports it."""

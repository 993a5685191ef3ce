"""Perfect play by a search over positions: exactly, or as a bound. No layout ever enters."""

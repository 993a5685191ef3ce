"""What the notebooks share: their parameters, their look, their measurements, and the making of the report."""

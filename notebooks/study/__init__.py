"""What the notebooks call: their parameters, the study's rates, showing and saving, and the playground.
The computations that a reader should see belong in the notebooks, and not here.
"""

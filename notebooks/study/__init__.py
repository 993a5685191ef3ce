"""What the notebooks from 06 on share: examples, intervals, the records that they read, and the playground.
The computations that a reader should see belong in the notebooks, and not here.
"""

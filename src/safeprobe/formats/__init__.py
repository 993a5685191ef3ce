"""Reading and writing positions and layouts, in the forms that people have them.
What can't be read with certainty is refused.
"""

"""What follows from a position: the frontier solver, and perfect play.
No layout enters here.
"""

"""Questions about one position: its chances and its proofs.
Nothing here sees a layout.
"""

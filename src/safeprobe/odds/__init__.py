"""Questions about one position: its chances, its proofs and its best move.
Nothing here sees a layout.
"""

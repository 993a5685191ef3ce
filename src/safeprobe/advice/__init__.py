"""What to click, and why: by a proof, by perfect play or by our best strategy. Nothing here sees a layout."""

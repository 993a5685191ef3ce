"""The compiled code. Nothing here imports from the package above it."""

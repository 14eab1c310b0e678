"""The sidebar's panels. One is open at a time."""

"""Scenes to pictures: one folder a page."""

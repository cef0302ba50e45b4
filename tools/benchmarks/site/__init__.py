"""Measures the static site in Chromium."""

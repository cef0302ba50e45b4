"""The user's data for the boards: a box file of printed values, and charts."""

"""Users' charts: parsing, validation, text rendering and random generation."""

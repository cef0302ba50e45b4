"""The circuit boards: where each part lies, and the files that a board maker needs."""

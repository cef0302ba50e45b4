"""`sonardeck sim --reload`: restarts the table on new firmware, where it was."""

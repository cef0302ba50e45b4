"""One module for each command, with `configure_parser` and `run_command`, which returns the
status.
"""

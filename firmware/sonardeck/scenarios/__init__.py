"""Every rule beyond the base game, one directory each. docs/develop/scenarios.md tells how to add
one.

The other layers reach these directories only through registry.py, and each loads only its own part.
"""

"""The web table's persistent storage. docs/reference/files.md lists the files."""

"""What the Makefile runs to build and check the project."""

"""Builds the static site: a lone console that runs in the browser. See docs/develop/site.md."""

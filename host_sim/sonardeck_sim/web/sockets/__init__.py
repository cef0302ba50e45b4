"""The WebSockets that keep a seat's page, /table and /watch up to date."""

"""The pages that any scenario uses or builds on. They are loaded only while one is open."""

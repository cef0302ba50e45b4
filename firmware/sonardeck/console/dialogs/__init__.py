"""Pages that open over a station for a moment: aiming, questions, the menu and pauses."""

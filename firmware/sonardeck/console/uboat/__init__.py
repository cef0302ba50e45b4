"""U-Boat Solitaire on a console. It is loaded only when the game is opened."""

"""Result folders, figures, reports and the terminal."""

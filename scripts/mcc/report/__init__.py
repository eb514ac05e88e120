"""From a result folder to tables of text, LaTeX and report.html."""

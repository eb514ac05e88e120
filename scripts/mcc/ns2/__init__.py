"""ns-2 as an outside truth: it has the PLM authors' own code, and the Reno that the papers used."""

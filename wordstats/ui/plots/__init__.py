"""Charts, with Altair."""

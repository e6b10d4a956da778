"""From documents to a stored corpus. `steps` lists the steps; the other modules do them."""

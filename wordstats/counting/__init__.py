"""From documents to stored counts. `pipeline` lists the steps; the other modules do them."""

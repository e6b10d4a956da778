"""The two query languages, parsed into one kind of tree. Nothing here needs a corpus."""

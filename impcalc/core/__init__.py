"""The statistics: measures, trees, split search, pruning, ensembles and scores. No input or output."""

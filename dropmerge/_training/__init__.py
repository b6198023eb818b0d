"""What ``train`` runs: the core's learner, its threads, its record and its files."""

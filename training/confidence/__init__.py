"""The judges, and the thresholds that are chosen with them."""

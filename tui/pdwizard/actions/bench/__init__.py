"""`bench`: a load and its timings, or a sweep for the capacity and the best split of prefill and decode."""

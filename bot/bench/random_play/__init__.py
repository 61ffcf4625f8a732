"""Random legal play, for the benchmarks and the tests."""

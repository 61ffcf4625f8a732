"""The benchmarks, and the stand-in for Discord that they and the tests run against."""

"""Seeded synthetic studies with known true rates: the example, the simulations in the tests, and the benchmarks."""

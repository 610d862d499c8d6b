"""Figures for docs/develop/performance.md. Each module prints its own, beside a peer or a baseline: `make bench`."""

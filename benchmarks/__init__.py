"""Speed and memory, measured side by side with peers. Run `python -m benchmarks`."""

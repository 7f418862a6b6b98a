"""Speed and weight, each beside a peer measured in the same run. See docs/speed.md."""

origin: https://github.com/apache/spark
# Read by default, and built into the binary by `make catalog`.
defaults: ["3.5.8", "4.0.4", "4.1.3", "4.2.0"]
baseline: "4.2.0"
oldest: "3.4"

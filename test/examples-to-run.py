"""What ns-3's test.py runs: each example, whether to run it, and whether under valgrind."""

cpp_examples = [
    ("era-versus-tcp", "True", "False"),
    ("era-versus-tfmcc", "True", "False"),
    ("single-rate-star", "True", "False"),
]
python_examples = []

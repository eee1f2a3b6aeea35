# The winners of fair-top-tuning.yaml, over five seeds. The last is the plain model on new values.
name: fair-top
dataset: top-esv
enrich-from: top
seeds: [1, 2, 3, 4, 5]
cases:
  - {new-values: 0, learning-rate: 0.0015}
  - {method: dmg++, new-values: 0, overlap-weight: 0.01}
  - {method: ot, new-values: 0, transport-weight: 0.01}
  - {word-mix: 0.2}

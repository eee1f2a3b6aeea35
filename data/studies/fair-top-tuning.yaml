# The same budget for each method: three values of its main setting, on one seed, judged on dev rows.
# fair-top.yaml has the winners.
name: fair-top-tuning
dataset: top-esv
enrich-from: top
choose-by-dev: [learning-rate, overlap-weight, transport-weight, word-mix]
cases:
  - {new-values: 0}
  - {new-values: 0, learning-rate: 0.0015}
  - {new-values: 0, learning-rate: 0.006}
  - {method: dmg++, new-values: 0}
  - {method: dmg++, new-values: 0, overlap-weight: 0.01}
  - {method: dmg++, new-values: 0, overlap-weight: 1}
  - {method: ot, new-values: 0}
  - {method: ot, new-values: 0, transport-weight: 0.01}
  - {method: ot, new-values: 0, transport-weight: 1}
  - {word-mix: 0.5}
  - {word-mix: 0.2}
  - {word-mix: 0.8}

# Dilution of two functions, with the triggers of "When More Data Hurts" (Stengel-Eskin et al. 2022).
# Its results are in docs/results/dilution.md.
name: functions
dataset: smcalflow-small
parser: lstm
symbols: [DoNotConfirm, FindManager]
keep: 100
cases:
  - {size: 2500}
  - {size: max}
  - {size: max, remedy: no-dilution}
seeds: [1]
triggers:
  DoNotConfirm: [cancel, "n't", "no"]
  FindManager: [boss, manager, supervisor]

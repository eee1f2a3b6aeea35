# The growth grid on functions of "When More Data Hurts" (Stengel-Eskin et al. 2022).
# It has not been run; docs/reference/study-files.md has its cost. The paper's parsers read GloVe: to do the same,
# add a line such as `vectors: glove.840B.300d.txt`.
name: parsers-growth
dataset: smcalflow
preset: paper
symbols: [FindManager, PlaceHasFeature, Tomorrow, FenceAttendee, DoNotConfirm]
keep: 100
sizes: [5000, 10000, 20000, 50000, 100000, max]
cases:
  - {parser: lstm}
  - {parser: graph, encoder: google-bert/bert-base-cased}
  - {parser: graph, encoder: google-bert/bert-base-cased, remedy: upsample}
  - {parser: graph, encoder: google-bert/bert-base-cased, remedy: dro}
  - {parser: graph, encoder: google-bert/bert-base-cased, remedy: no-dilution}
seeds: [1, 2, 3]
triggers:
  FindManager: [boss, manager, supervisor]
  PlaceHasFeature: [takeout, casual, waiter]
  Tomorrow: [tomorrow]
  FenceAttendee: [meet, mom]
  DoNotConfirm: [cancel, "n't", "no"]

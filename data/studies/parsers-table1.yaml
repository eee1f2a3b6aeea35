# Table 1 of "When More Data Hurts" (Stengel-Eskin et al. 2022).
# It has not been run; docs/reference/study-files.md has its cost. The paper's parsers read GloVe: to do the same,
# add a line such as `vectors: glove.840B.300d.txt`.
name: parsers-table1
dataset: smcalflow
preset: paper
cases:
  - {parser: lstm}
  - {parser: graph, encoder: google-bert/bert-base-cased}
  - {parser: graph, encoder: google-bert/bert-base-cased, tune: "top:8"}
  - {parser: graph, encoder: FacebookAI/roberta-base, tune: "top:8"}
